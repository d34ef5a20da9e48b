//! The files that `hotbout new` writes are compiled in.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}
