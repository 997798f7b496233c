//! A health check for images that have no shell and no curl.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{SocketAddr, TcpStream, ToSocketAddrs},
    time::Duration,
};

use super::{Outcome, serve::reachable};
use crate::server::Endpoint;

const PATIENCE: Duration = Duration::from_secs(2);

pub(super) fn run(endpoint: &Endpoint) -> Outcome {
    let host = endpoint.host.as_str();
    let port = endpoint.port()?;
    match any_status_line(host, port) {
        Ok(line) if line.starts_with("HTTP/1.1 200 ") => Ok(()),
        Ok(line) => Err(format!("{host}, port {port} answered {:?}", line.trim()).into()),
        Err(error) => Err(format!("no answer from {host}, port {port}: {error}").into()),
    }
}

fn any_status_line(host: &str, port: u16) -> io::Result<String> {
    let mut answer = Err(io::ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs()? {
        answer = answer.or_else(|_| status_line(reachable(address)));
    }
    answer
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(
        format!("GET /health HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
