//! The frozen boundary between the host and a compiled plugin.
//!
//! A plugin exports one [`Table`] of four functions. Only byte strings, results and a handle cross
//! it. The table never changes; the [`messages`] inside the byte strings may gain fields. This
//! crate depends on no other part of hotbout.

mod declared_option;
pub mod messages;
mod plugin;
mod table;

pub use declared_option::{DeclaredOption, OptionKind};
pub use plugin::{Handle, LoadError, Plugin};
pub use table::{Header, SYMBOL, Table, TableRef};

/// The types in the signatures of a [`Table`].
pub mod types {
    pub use abi_stable::std_types::{RResult, RSlice, RString, RVec};
}

#[doc(hidden)]
pub use abi_stable::library::{__call_root_module_loader as construct, RootModuleResult};
