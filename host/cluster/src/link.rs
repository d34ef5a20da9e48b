//! The connection to the server.

use std::{fs::File, path::PathBuf, sync::atomic::Ordering, time::Duration};

use async_nats::{
    Client, ConnectErrorKind, ConnectOptions, Event, ServerAddr, Subject, Subscriber,
    connection::State, jetstream,
};
use hotbout_rules::text::escape;
use serde::Serialize;
use tokio::{runtime::Runtime, time::timeout};

use crate::{Credentials, Lab, wire};

/// The least `max_payload` that will do: twice a chunk of the object store.
const MIN_PAYLOAD: usize = 256 << 10;

/// Why a lab cannot be joined. Its text is safe for a terminal, and holds no secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing answers, which may pass.
    #[error("cannot reach the NATS server {}", escape(.0))]
    Unreachable(String),
    /// Something is set up wrongly.
    #[error("{}", escape(.0))]
    Setup(String),
}

/// The way to a lab.
#[derive(Clone, Debug)]
pub struct Link {
    /// It holds no credentials, so it can be logged.
    url: String,
    server: ServerAddr,
    /// The lab.
    pub lab: Lab,
    /// What the server asks for, if anything.
    pub credentials: Option<Credentials>,
    /// A PEM file of the certificates to trust, in place of the system's. It makes TLS required.
    pub authority: Option<PathBuf>,
    /// The PEM files of this machine's certificate and its key. They make TLS required.
    pub certificate: Option<(PathBuf, PathBuf)>,
}

impl Link {
    /// Reads `[nats://|tls://][CREDENTIALS@]HOST[:PORT]`.
    pub fn new(url: &str) -> Result<Link, Error> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or(("nats", url.trim()));
        let (secret, host) = rest.rsplit_once('@').map_or((None, rest), |(a, b)| (Some(a), b));
        let scheme = scheme.to_ascii_lowercase();
        let url = format!("{scheme}://{}", host.trim_end_matches('/'));
        let plain = ["nats", "tls"].contains(&&*scheme) && !host.is_empty() && !host.contains(',');
        let server = url.parse().ok().filter(|_| plain).ok_or_else(|| {
            Error::Setup(
                "--nats: write one server, like nats://HOST:4222 or tls://HOST:4222".into(),
            )
        })?;
        if secret.is_some() {
            tracing::warn!("other users can see a secret in --nats: use --nats-credentials FILE");
        }
        let lab = Lab::default();
        let credentials = secret.map(Credentials::parse);
        Ok(Link { url, server, lab, credentials, authority: None, certificate: None })
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    /// Connects once. After that, the connection mends itself for as long as it takes.
    pub(crate) async fn connect(&self) -> Result<Connection, Error> {
        let url = &self.url;
        let client = self.options()?.connect(self.server.clone()).await.map_err(|error| {
            use ConnectErrorKind::*;
            let cause = error.to_string();
            match error.kind() {
                Authentication | AuthorizationViolation => Error::Setup(match self.credentials {
                    Some(_) => format!("{url} refused the credentials"),
                    None => format!("{url} wants credentials: give --nats-credentials FILE"),
                }),
                // A handshake that fails comes as an error of input and output.
                Io if cause.to_lowercase().contains("certificate") => Error::Setup(format!(
                    "no TLS with {url}: {cause}; check --nats-ca, --nats-cert and the host's name"
                )),
                Io | Dns | TimedOut => Error::Unreachable(format!("{url}: {cause}")),
                _ => Error::Setup(format!("cannot connect to {url}: {cause}")),
            }
        })?;
        if client.max_payload() < MIN_PAYLOAD {
            return Err(Error::Setup(format!("{url} needs a max_payload of 256KB or more")));
        }
        if !client.server_info().jetstream {
            return Err(Error::Setup(format!(
                "{url} has no JetStream: start nats-server with -js"
            )));
        }
        Ok(Connection { jetstream: jetstream::new(client.clone()), client, lab: self.lab.clone() })
    }

    fn options(&self) -> Result<ConnectOptions, Error> {
        let readable = |path: &PathBuf| match File::open(path) {
            Ok(_) => Ok(path.clone()),
            Err(error) => Err(Error::Setup(format!("cannot read {}: {error}", path.display()))),
        };
        let mut options = ConnectOptions::new()
            .name("hotbout")
            .ignore_discovered_servers()
            .ping_interval(Duration::from_secs(10))
            .reconnect_delay_callback(|tries| {
                Duration::from_millis(100) * tries.saturating_sub(1).min(10) as u32
            })
            .event_callback(|event| async { tell(event) });
        if let Some(path) = &self.authority {
            options = options.require_tls(true).add_root_certificates(readable(path)?);
        }
        if let Some((certificate, key)) = &self.certificate {
            let certificate = readable(certificate)?;
            let key = readable(key)?;
            options = options.require_tls(true).add_client_certificate(certificate, key);
        }
        Ok(self.credentials.iter().fold(options, |options, credentials| credentials.sign(options)))
    }
}

fn tell(event: Event) {
    match event {
        Event::Connected => tracing::info!("connected to the NATS server"),
        Event::Disconnected => tracing::warn!("lost the NATS server; waiting, with nothing lost"),
        Event::ServerError(error) => tracing::warn!("NATS: {}", escape(&error.to_string())),
        event => tracing::debug!("NATS: {event}"),
    }
}

/// A runtime for one connection. It does its work on the thread that blocks on it.
pub fn runtime() -> Result<Runtime, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Error::Setup(format!("cannot start the network: {error}")))
}

/// A link that has been made.
#[derive(Clone)]
pub struct Connection {
    pub client: Client,
    pub jetstream: jetstream::Context,
    pub lab: Lab,
}

impl Connection {
    pub fn is_up(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// How often it has been made. When this rises, the server may have forgotten everything.
    pub fn generation(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    pub async fn listen(&self, subject: String) -> Result<Subscriber, Error> {
        self.client.subscribe(subject).await.map_err(|error| Error::Setup(error.to_string()))
    }

    /// Sends a message that will be repeated or asked for again, and so may be lost.
    pub async fn send(&self, subject: impl Into<Subject>, message: &impl Serialize) {
        if self.is_up() {
            let sent = self.client.publish(subject.into(), wire::encode(message).into());
            let _ = timeout(Duration::from_secs(1), sent).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_in_a_url_is_taken_out_of_it() {
        let link = Link::new("TLS://lab:p@ss/word@teacher:4222/").unwrap();
        assert_eq!(link.url(), "tls://teacher:4222");
        assert_eq!(link.credentials, Some(Credentials::parse("lab:p@ss/word")));
        assert!(!format!("{link:?}").contains("ss/word"));
        for bad in ["http://lab:hunter2@teacher", "nats://lab:hunter2", "lab:hunter2@", ""] {
            assert!(!Link::new(bad).unwrap_err().to_string().contains("hunter2"));
        }
    }
}
