//! Accepts connections, and drops those that do not get to the point.

use std::net::TcpListener;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

/// For the headers of a request, from the connection or the last answer on; and again for its body.
pub const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// A connection that cannot be accepted, as in a shortage of file handles, is waited out.
const TIME_TO_RETRY: Duration = Duration::from_millis(100);

/// Has `router` answer every request, until the program is ended.
pub async fn serve(listener: TcpListener, router: Router) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_SEND);
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            tokio::time::sleep(TIME_TO_RETRY).await;
            continue;
        };
        // Without this, each small line of a stream could wait for the one before to be acknowledged.
        let _ = socket.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
    }
}
