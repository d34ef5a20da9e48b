//! The flags that lead to a lab of workers.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use clap::Args;
use hotbout_cluster::{Credentials, Lab, Link, RemoteRunner};
use hotbout_players::Builds;
use hotbout_rules::{parse_duration, text::quote};
use hotbout_runner::Runner;
use hotbout_sandbox::Launcher;

/// The variable that holds credentials, for those who would rather keep no file.
const SECRET: &str = "HOTBOUT_NATS_SECRET";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Options for a lab of workers")]
pub struct LinkFlags {
    /// The NATS server that joins the lab, such as nats://teacher:4222 or tls://teacher:4222
    #[arg(long, value_name = "URL")]
    nats: Option<String>,
    /// The lab's name, to keep several apart on one server [default: main]
    #[arg(long, value_name = "NAME", requires = "nats")]
    lab: Option<Lab>,
    /// A file with USER:PASSWORD or a token; or set HOTBOUT_NATS_SECRET to the same
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_credentials: Option<PathBuf>,
    /// Require TLS, and trust the certificates in this PEM file
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// This machine's certificate, for a server that asks for one
    #[arg(long, value_name = "FILE", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

impl LinkFlags {
    pub fn link(&self) -> Result<Option<Link>> {
        let Some(url) = &self.nats else { return Ok(None) };
        let mut link = Link::new(url)?;
        if let Some(path) = &self.nats_credentials {
            link.credentials = Some(Credentials::read(path)?);
        } else if let Some(secret) = std::env::var(SECRET).ok().filter(|text| !text.is_empty()) {
            link.credentials = Some(Credentials::parse(&secret));
        }
        link.lab = self.lab.clone().unwrap_or_default();
        link.authority.clone_from(&self.nats_ca);
        link.certificate = self.nats_cert.clone().zip(self.nats_key.clone());
        Ok(Some(link))
    }
}

#[derive(Args, Clone, Default)]
pub struct LabFlags {
    #[command(flatten)]
    link: LinkFlags,
    /// How long a silent worker keeps its games; heartbeats come ten times as often [default: 20s]
    #[arg(long, value_name = "TIME", requires = "nats", value_parser = parse_patience)]
    patience: Option<Duration>,
}

impl LabFlags {
    /// The lab's runner, if the flags name a server.
    pub fn runner(&self, builds: &Builds, launcher: &Launcher) -> Result<Option<Box<dyn Runner>>> {
        let Some(link) = self.link.link()? else { return Ok(None) };
        for path in builds.granted_files() {
            let path = quote(&path.to_string_lossy());
            tracing::warn!("{path} is not sent to the workers: each needs it under `sandbox_read`");
        }
        let patience = self.patience.unwrap_or(Duration::from_secs(20));
        Ok(Some(Box::new(RemoteRunner::start(&link, builds, launcher, patience)?)))
    }
}

fn parse_patience(text: &str) -> Result<Duration> {
    let time = parse_duration(text)?;
    ensure!((1..=300).contains(&time.as_secs()), "give a time from 1s to 5m");
    Ok(time)
}
