//! The host's side of the boundary.
#![allow(unsafe_code, reason = "loading a library runs its code")]

use std::{error::Error, path::Path};

use abi_stable::library::{AbiHeaderRef, LibraryError};

use crate::{SYMBOL, TableRef};

/// Why a library is no usable plugin.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The system's loader refused the file.
    #[error("the system cannot load it: {0}")]
    Unloadable(String),
    /// The library exports no table.
    #[error("it exports no agent: end src/lib.rs with export_agent!(YourAgent: YourGame)")]
    NoTable,
    /// The library exports some other table.
    #[error(
        "it was built for another ABI than hotbout's version 1 ({0}): build it with hotbout-api"
    )]
    WrongAbi(&'static str),
}

/// One open session of a [`Plugin`].
#[derive(Debug)]
pub struct Handle(u64);

/// A table to call, whether it was linked in or loaded.
#[derive(Clone, Copy)]
pub struct Plugin(TableRef);

impl From<TableRef> for Plugin {
    fn from(table: TableRef) -> Plugin {
        Plugin(table)
    }
}

impl Plugin {
    /// Loads a library for good and checks its layout. The library can do anything to the calling
    /// process, so only a disposable one should call this.
    pub fn load(path: &Path) -> Result<Plugin, LoadError> {
        // SAFETY: none can be had for foreign code; the caller stakes its own process.
        let library = unsafe { libloading::Library::new(path) }
            .map_err(|error| LoadError::Unloadable(error.source().unwrap_or(&error).to_string()))?;
        // SAFETY: abi_stable gives this name to a static that starts with an `AbiHeader`, and the
        // library is never unloaded.
        let header = unsafe { Box::leak(Box::new(library)).get::<AbiHeaderRef>(SYMBOL) };
        let header = *header.map_err(|_| LoadError::NoTable)?;
        header.upgrade().and_then(|header| header.init_root_module()).map(Plugin).map_err(|error| {
            LoadError::WrongAbi(match error {
                LibraryError::IncompatibleVersionNumber { .. } => "the version differs",
                LibraryError::AbiInstability(_) => "its table of functions differs",
                _ => "its header is unreadable",
            })
        })
    }

    /// The plugin's encoded [`Description`](crate::messages::Description).
    pub fn describe(&self) -> Vec<u8> {
        self.0.describe()().to_vec()
    }

    /// Starts a session from an encoded [`Open`](crate::messages::Open).
    pub fn open(&self, message: &[u8]) -> Result<Handle, String> {
        self.0.open()(message.into()).into_result().map(Handle).map_err(|cause| cause.to_string())
    }

    /// Sends a session an encoded request, and appends the encoded reply.
    pub fn call(&self, handle: &Handle, request: &[u8], reply: &mut Vec<u8>) -> Result<(), String> {
        let result = self.0.call()(handle.0, request.into()).into_result();
        result.map(|bytes| reply.extend_from_slice(&bytes)).map_err(|cause| cause.to_string())
    }

    /// Ends a session.
    pub fn close(&self, handle: Handle) {
        self.0.close()(handle.0);
    }
}
