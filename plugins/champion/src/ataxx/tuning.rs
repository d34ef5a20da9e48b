//! The search's parameters. Each is an option of the agent, so that two settings can be tested.

/// One parameter, as a tuner sees it.
pub struct Knob<'a> {
    /// The option's name.
    pub name: &'static str,
    /// The setting.
    pub value: &'a mut i32,
    /// A change that is large enough to show in play.
    pub step: i32,
}

macro_rules! tuning {
    ($($(#[$about:meta])+ $name:ident = $value:literal by $step:literal,)+) => {
        /// A value for each parameter.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$about])+ pub $name: i32,)+
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)+ }
            }
        }

        impl Tuning {
            /// Every parameter.
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), value: &mut self.$name, step: $step },)+]
            }
        }
    };
}

tuning! {
    /// Half the width of the root's first window.
    aspiration = 11 by 7,
    /// A node is cut when its evaluation is above beta by this for each ply of depth.
    ahead_margin = 0 by 6,
    /// A node is given up when its evaluation is below alpha by this for each ply of depth.
    behind_margin = 5 by 6,
    /// Both margins grow by this, divided by the free squares.
    ending_margin = 372 by 120,
    /// Both margins grow by this many tenths for each ply of depth.
    margin_growth = 5 by 8,
    /// Beyond this depth, no node is cut on its evaluation alone.
    margin_depth = 8 by 2,
    /// A target is tried if its worth is within this of the best gain. A piece is worth 100.
    slack = 193 by 90,
    /// The slack grows by this for each ply of depth.
    slack_per_ply = 259 by 50,
    /// The slack grows by this, divided by the free squares.
    ending_slack = 966 by 500,
    /// What a clone is worth beyond its gain.
    clone_bonus = 152 by 90,
    /// What a jump loses by landing where a clone could.
    needless_jump = 131 by 130,
    /// What a jump loses for each own piece beside the hole that it leaves.
    exposure = 84 by 25,
    /// The weight of history in the order of moves, in 1,024ths.
    history_weight = 78 by 18,
    /// From this depth the network orders the moves.
    network_depth = 8 by 2,
    /// The moves searched at any depth, in tenths.
    late_moves = 138 by 35,
    /// The further moves for each ply of depth, squared, in tenths.
    late_growth = 7 by 5,
    /// The reduction of any later move, in hundredths of a ply.
    reduction = 6 by 30,
    /// The weight of ln(depth) × ln(rank) in the reduction, in hundredths.
    reduction_growth = 78 by 14,
    /// The reduction for each 100 by which a move's order trails the first, in hundredths.
    trailing_reduction = 8 by 14,
    /// How much less the principal variation is reduced, in hundredths of a ply.
    principal_relief = 129 by 45,
}

impl Tuning {
    /// The largest value of any parameter.
    pub const MOST: i32 = 10_000;

    /// Sets a parameter by name, or says what is wrong.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut knobs = self.knobs();
        let names = knobs.iter().map(|knob| knob.name).collect::<Vec<_>>().join(", ");
        let Some(knob) = knobs.iter_mut().find(|knob| knob.name == name) else {
            return Err(format!(
                "champion has no option `{name}`; in Ataxx it has think, hash, {names}"
            ));
        };
        let number = value.parse().ok().filter(|number| (0..=Tuning::MOST).contains(number));
        let wrong = format!("`{name}` is a number from 0 to {}, not `{value}`", Tuning::MOST);
        *knob.value = number.ok_or(wrong)?;
        Ok(())
    }
}
