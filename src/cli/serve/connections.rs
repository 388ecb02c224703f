//! Accepts connections, and drops those that do not get to the point.

use std::convert::Infallible;
use std::net::TcpListener;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};

/// For the headers of a request, from the connection or the last answer on; and again for its body.
pub const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// Has `respond` answer every request, until the program is ended.
pub async fn serve<F: Future<Output = Response> + Send + 'static>(
    listener: TcpListener,
    respond: impl Fn(Request) -> F + Clone + Send + 'static,
) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_SEND);
    loop {
        // Unlike tokio's own, this waits out a shortage of file handles.
        let (socket, _) = Listener::accept(&mut listener).await;
        // Without this, each small line of a stream could wait for the one before to be acknowledged.
        let _ = socket.set_nodelay(true);
        let respond = respond.clone();
        let service = service_fn(move |request: Request<_>| {
            let response = respond(request.map(Body::new));
            async { Ok::<_, Infallible>(response.await) }
        });
        tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
    }
}
