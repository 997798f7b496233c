//! Closes the connections of clients who stop sending a body, or stop reading an answer.

use std::{
    any::Any,
    cell::RefCell,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll},
};

use actix_web::{
    HttpMessage,
    body::{BodySize, BoxBody, MessageBody},
    dev::{Extensions, Payload, ServiceRequest},
    http::header::TRANSFER_ENCODING,
    web::Bytes,
};
use futures_util::{StreamExt, stream};

/// Has the kernel drop a connection whose peer has taken none of the answer for 30 seconds.
pub(super) fn limit_unread_answers(connection: &dyn Any, _: &mut Extensions) {
    #[cfg(target_os = "linux")]
    if let Some(socket) = connection.downcast_ref::<actix_web::rt::net::TcpStream>() {
        let _ = rustix::net::sockopt::set_tcp_user_timeout(socket, 30_000);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = connection;
}

/// A second hold on a request's chunked body.
///
/// actix closes a connection after the answer if the body is unfinished and still held. If it was
/// dropped, actix waits for the rest of it for ever.
pub(super) struct HeldBody(Rc<RefCell<Payload>>);

impl HeldBody {
    pub fn of(request: &mut ServiceRequest) -> Option<Self> {
        request.headers().get(TRANSFER_ENCODING)?;
        let payload = Rc::new(RefCell::new(request.take_payload()));
        let held = Self(Rc::clone(&payload));
        let shared = stream::poll_fn(move |context| payload.borrow_mut().poll_next_unpin(context));
        request.set_payload(Payload::from(shared.boxed_local()));
        Some(held)
    }

    pub fn until_sent(self, answer: BoxBody) -> BoxBody {
        BoxBody::new(Holding { answer, _request: self.0 })
    }
}

struct Holding {
    answer: BoxBody,
    _request: Rc<RefCell<Payload>>,
}

impl MessageBody for Holding {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.answer.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        self.answer.as_pin_mut().poll_next(context)
    }
}
