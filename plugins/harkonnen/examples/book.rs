//! Prints harkonnen's opening book. To replace the book:
//!
//! ```text
//! cargo run --release -p hotbout-harkonnen --example book > plugins/harkonnen/src/book.txt
//! ```

const DEPTH: u8 = 8;

fn main() {
    print!("{}", hotbout_harkonnen::book::compute(DEPTH));
}
