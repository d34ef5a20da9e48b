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
    aspiration = 6 by 7,
    /// A node is cut when its evaluation is above beta by this for each ply of depth.
    ahead_margin = 1 by 6,
    /// A node is given up when its evaluation is below alpha by this for each ply of depth.
    behind_margin = 11 by 6,
    /// Both margins grow by this, divided by the free squares.
    ending_margin = 406 by 120,
    /// Both margins grow by this many tenths for each ply of depth.
    margin_growth = 16 by 8,
    /// Both margins grow by this many thousandths of beta's distance from 0.
    lead_margin = 15 by 20,
    /// Beyond this depth the margins grow much faster.
    margin_depth = 9 by 2,
    /// They then gain this, times the square of the further depth.
    deep_margin = 6 by 8,
    /// From this depth, a position that is not in the table loses a ply.
    unseen_depth = 3 by 1,
    /// From this depth, a stored move gains a ply if no other comes near it.
    singular_depth = 7 by 2,
    /// How near another must come, in tenths for each ply of depth.
    singular_margin = 26 by 15,
    /// A move is tried if its worth is within this of the greatest. 256 is odds of e to 1.
    slack = 294 by 120,
    /// The slack grows by this for each ply of depth.
    slack_per_ply = 184 by 50,
    /// The slack grows by this, divided by the free squares.
    ending_slack = 1098 by 500,
    /// The weight of history in the order of moves, in 1,024ths.
    history_weight = 59 by 15,
    /// The moves searched at any depth, in tenths.
    late_moves = 155 by 25,
    /// The further moves for each ply of depth, squared, in tenths.
    late_growth = 6 by 4,
    /// The reduction of any later move, in hundredths of a ply.
    reduction = 14 by 30,
    /// The weight of ln(depth) × ln(rank) in the reduction, in hundredths.
    reduction_growth = 82 by 14,
    /// The reduction for each 100 by which a move's worth trails the greatest, in hundredths.
    trailing_reduction = 14 by 8,
    /// The further reduction where a cut was expected, in hundredths.
    cut_reduction = 89 by 40,
    /// The reduction for each 100 by which the evaluation is below alpha, in hundredths.
    deficit_reduction = 126 by 40,
    /// How much less the principal variation is reduced, in hundredths of a ply.
    principal_relief = 182 by 45,
    /// A clock is shared among 4 moves and this many more.
    last_moves = 2 by 4,
    /// The further moves for each free square, in hundredths.
    moves_per_square = 194 by 25,
    /// No new depth is begun after this percentage of the move's share, and those below.
    least_time = 26 by 15,
    /// More when the best move has just changed, fading over six depths.
    change_time = 142 by 30,
    /// More for a fall of 100 in the score.
    fall_time = 129 by 45,
    /// More if all nodes went to other moves than the best.
    rivalry_time = 50 by 40,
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
