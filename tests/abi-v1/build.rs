//! abi_stable compares the name and version of the package that declares a type, so this one
//! poses as the package that it is a frozen copy of.

fn main() {
    println!("cargo::rustc-env=CARGO_PKG_NAME=hotbout-abi");
    println!("cargo::rustc-env=CARGO_PKG_VERSION=1.0.0");
}
