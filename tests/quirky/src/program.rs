//! The quirky agent as a program that speaks `json`.
#![allow(unsafe_code, reason = "misbehaving is its job")]

mod quirks;
mod trespass;

use serde_json::{Value, json};

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let turn: Value = serde_json::from_str(&line).expect("a request is JSON");
        match quirks::act(turn["game"].as_str().expect("it names the game"), turn["time_ms"] == 5) {
            "illegal" => println!("{}", json!({ "move": "d4d6" })),
            "empty" => println!("{}", json!({ "move": "" })),
            "banana" => println!("banana"),
            _ => println!("\r\n{}\r", json!({ "move": turn["moves"][0] })),
        }
    }
}
