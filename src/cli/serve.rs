use std::{
    io::{self, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
};

use super::Outcome;
use crate::server::{Clock, Config, Log, LogFormat, Server};

pub(super) fn run(config: &Config) -> Outcome {
    let log = Log::install(config.log_format)?;
    #[cfg(unix)]
    raise_open_file_limit();
    let outcome = actix_web::rt::System::new().block_on(async {
        let stop = stop_signal()?;
        let server = Server::bind(config, Clock::default())?;
        announce(&server, config.log_format);
        Ok(server.run_until(stop).await?)
    });
    log.finish();
    outcome
}

fn announce(server: &Server, format: LogFormat) {
    let address = server.address();
    let rooms = server.store();
    let url = format!("http://{}", reachable(address));
    match format {
        LogFormat::Json => {
            tracing::info!(%address, url, docs = format!("{url}/docs/"), rooms, "listening")
        }
        // The server is of use even if nobody reads its output.
        LogFormat::Text => {
            _ = writeln!(
                io::stdout(),
                "tictactoe is listening on http://{address}\n  Play        {url}/\n  Swagger UI  {url}/docs/\n  Rooms       {rooms}"
            )
        }
    }
}

/// An address that a client on this machine can use, even if the server listens on all of them.
pub(super) fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}

/// Each event stream holds a socket, and many systems allow only 1,024 unless asked for more.
#[cfg(unix)]
fn raise_open_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
