//! Playing games on other machines, over NATS JetStream.
//!
//! An **issuer** is a daemon or a command that wants games; its [`RemoteRunner`] puts them in a
//! work queue, in **batches**. A [`Worker`] pulls batches from every issuer of its [`Lab`], and
//! reports the games. The server holds nothing that the issuer cannot put there again.
//!
//! This crate knows no arena and no database.
#![forbid(unsafe_code)]

mod bundle;
mod credentials;
mod issuer;
mod lab;
mod link;
mod speed;
mod wire;
mod worker;

pub use credentials::Credentials;
pub use issuer::RemoteRunner;
pub use lab::Lab;
pub use link::{Error, Link};
pub use worker::{StandIn, Worker};
