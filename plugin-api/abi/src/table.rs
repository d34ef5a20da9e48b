//! The table of functions, and the symbol that leads to it. Nothing here may change: abi_stable
//! compares names, fields and this crate's major version with those compiled into each plugin.
#![allow(unsafe_code, missing_docs, reason = "abi_stable derives unsafe, undocumented items")]

use abi_stable::{
    StableAbi, declare_root_module_statics,
    library::{CheckTypeLayout, LibHeader, RootModule, RootModuleResult},
    package_version_strings,
    prefix_type::PrefixTypeTrait,
    sabi_types::VersionStrings,
    std_types::{RResult, RSlice, RString, RVec},
};

/// The name under which a plugin exports its [`Header`].
pub const SYMBOL: &str = abi_stable::library::ROOT_MODULE_LOADER_NAME;

/// All that a plugin offers. No function may unwind.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = TableRef)), missing_field(panic))]
pub struct Table {
    /// Gives a [`Description`](crate::messages::Description).
    pub describe: extern "C" fn() -> RVec<u8>,
    /// Takes an [`Open`](crate::messages::Open), and gives the handle of a new session.
    pub open: extern "C" fn(RSlice<'_, u8>) -> RResult<u64, RString>,
    /// Takes a [`Request`](crate::messages::Request), and gives a [`Reply`](crate::messages::Reply).
    pub call: extern "C" fn(u64, RSlice<'_, u8>) -> RResult<RVec<u8>, RString>,
    /// Ends a session.
    #[sabi(last_prefix_field)]
    pub close: extern "C" fn(u64),
}

impl Table {
    /// The table in the form that crosses the boundary. It lives as long as the process.
    pub fn leak(self) -> TableRef {
        self.leak_into_prefix()
    }
}

impl RootModule for TableRef {
    declare_root_module_statics! {TableRef}
    const BASE_NAME: &'static str = "hotbout";
    const NAME: &'static str = "hotbout";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

/// What a plugin exports: the layout of its [`Table`], and a function that builds it.
#[repr(transparent)]
pub struct Header(LibHeader);

impl Header {
    /// A header for [`export_table!`](crate::export_table), which alone may call this.
    #[doc(hidden)]
    pub const fn new(constructor: extern "C" fn() -> RootModuleResult) -> Header {
        // SAFETY: the macro's constructor returns a `TableRef`, the type that is named here.
        Header(unsafe {
            LibHeader::from_constructor::<TableRef>(constructor, CheckTypeLayout::Yes)
        })
    }
}

/// Exports a [`TableRef`] from a cdylib. A library can hold only one.
#[macro_export]
macro_rules! export_table {
    ($table:expr) => {
        const _: () = {
            extern "C" fn construct() -> $crate::RootModuleResult {
                $crate::construct::<$crate::TableRef>(|| $table)
            }

            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            static HEADER: $crate::Header = $crate::Header::new(construct);
        };
    };
}
