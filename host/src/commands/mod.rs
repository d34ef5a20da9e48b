//! The subcommands: a file for each, and a line in the list below.

use anyhow::Result;

use crate::cli::{Exit, Global};

mod backup;
mod bisect;
mod check;
mod course;
mod doctor;
#[cfg(feature = "web")]
mod export;
mod games;
mod history;
mod import;
mod r#match;
mod r#move;
mod new;
mod obfuscate;
mod packages;
mod perft;
mod play;
mod positions;
mod prune;
mod replay;
mod rules;
mod serve;
mod solve;
mod standings;
mod stats;
mod status;
mod team;
mod test;
#[cfg(feature = "web")]
mod token;
mod tree;
mod tune;
mod uai;
#[cfg(feature = "cluster")]
mod worker;

macro_rules! commands {
    ($($(#[$attribute:meta])* $name:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$attribute])* $name($module::Args),)*
        }

        impl Command {
            pub fn run(self, global: &Global) -> Result<Exit> {
                match self {
                    $($(#[$attribute])* Command::$name(args) => $module::run(args, global),)*
                }
            }
        }
    };
}

commands! {
    Serve => serve,
    Status => status,
    Standings => standings,
    Games => games,
    History => history,
    Replay => replay,
    Import => import,
    Match => r#match,
    Test => test,
    Tune => tune,
    Bisect => bisect,
    Positions => positions,
    Stats => stats,
    Move => r#move,
    Play => play,
    Perft => perft,
    Uai => uai,
    #[cfg(feature = "cluster")]
    Worker => worker,
    Doctor => doctor,
    Packages => packages,
    New => new,
    Check => check,
    Obfuscate => obfuscate,
    Course => course,
    Team => team,
    #[cfg(feature = "web")]
    Token => token,
    #[cfg(feature = "web")]
    Export => export,
    Prune => prune,
    Backup => backup,
    Rules => rules,
    Tree => tree,
    Solve => solve,
}

impl Default for Command {
    fn default() -> Command {
        Command::Serve(serve::Args::default())
    }
}
