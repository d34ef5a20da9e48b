//! The listener, and the thread that serves it.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread::{
        JoinHandle, {self},
    },
    time::Duration,
};

use axum::Router;
use hotbout_arena::{Arena, Event};
use hotbout_os::machine;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::sync::{Semaphore, oneshot};

use crate::{HttpError, refresher, routes, site::Site};

const USUAL_PORT: u16 = 7744;
/// How long a connection may stay silent before or between requests.
const PATIENCE: Duration = Duration::from_secs(10);
/// The threads that read the store, write uploads and wait for agents.
const THREADS: usize = 8;

/// Where to listen, and under which names.
#[derive(Clone, Debug, Default)]
pub struct Listen {
    /// The address; by default the usual port on loopback, or any free one if that is taken.
    pub address: Option<SocketAddr>,
    /// The names by which browsers may come, besides addresses, `localhost` and the machine's own.
    pub hosts: Vec<String>,
}

impl Listen {
    fn bind(&self) -> io::Result<TcpListener> {
        let loopback = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let listener = match self.address {
            Some(address) => TcpListener::bind(address)?,
            None => TcpListener::bind(&[USUAL_PORT, 0].map(loopback)[..])?,
        };
        machine::drop_stalled_peers(&listener, Duration::from_secs(30))?;
        listener.set_nonblocking(true).map(|()| listener)
    }
}

/// A web server at work. Dropping it stops it.
pub struct Server {
    address: SocketAddr,
    site: Arc<Site>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Starts to serve an arena that is running in this process.
    pub fn start(arena: &Arena, listen: &Listen) -> Result<Server, HttpError> {
        let place = listen.address.map_or("loopback".into(), |address| address.to_string());
        let fail =
            |error: io::Error| HttpError::failed(format!("cannot listen on {place}: {error}"));
        let listener = listen.bind().map_err(fail)?;
        let address = listener.local_addr().map_err(fail)?;
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(THREADS).build().map_err(fail)?;
        let listener = runtime.block_on(async { listener.try_into() }).map_err(fail)?;
        // Half of the descriptors stay with the games.
        let connections = machine::descriptor_limit().min(4096) / 2;
        let public = !address.ip().to_canonical().is_loopback() || !listen.hosts.is_empty();
        let site = Arc::new(Site::new(arena, public, &listen.hosts, connections as usize / 2)?);
        let (stopper, stop) = oneshot::channel();
        let served = site.clone();
        let thread = thread::spawn(move || {
            runtime.spawn(accept(listener, routes::all(served.clone()), connections as usize));
            runtime.spawn(refresher::keep_time(served));
            let _ = runtime.block_on(stop);
        });
        Ok(Server { address, site, running: Some((stopper, thread)) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Passes on one of the arena's events. This never waits.
    pub fn announce(&self, event: &Event) {
        self.site.announce(event);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.site.open_games.close();
        if let Some((stopper, thread)) = self.running.take() {
            drop(stopper);
            let _ = thread.join();
        }
    }
}

async fn accept(listener: tokio::net::TcpListener, routes: Router, connections: usize) {
    let room = Arc::new(Semaphore::new(connections));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let connection = (http1::Builder::new().timer(TokioTimer::new()))
            .header_read_timeout(PATIENCE)
            .max_buf_size(64 << 10)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            let _ = connection.await;
            drop(place);
        });
    }
}
