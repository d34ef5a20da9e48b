//! How alike each two agents are, beyond what is usual for them in their class.

pub struct LikenessMatrix {
    /// From 0 to 1, by agent and then by the other.
    shares: Vec<Vec<Option<f64>>>,
    /// Each agent's highest shares, with whom they are with.
    nearest: Vec<Vec<(usize, f64)>>,
    ring: usize,
}

impl LikenessMatrix {
    /// `share` is asked once for each pair, with the higher index first. `ring` is how many others
    /// may be like one of a pair before that counts as usual.
    pub fn new(agents: usize, ring: usize, share: impl Fn(usize, usize) -> Option<f64>) -> Self {
        let mut shares = vec![vec![None; agents]; agents];
        for (a, b) in (0..agents).flat_map(|a| (0..a).map(move |b| (a, b))) {
            shares[a][b] = share(a, b);
            shares[b][a] = shares[a][b];
        }
        // Enough to pass over a partner and a ring.
        let nearest = shares.iter().map(|row| highest(row, ring + 2)).collect();
        LikenessMatrix { shares, nearest, ring }
    }

    /// From 0 to 1: the pair's share, beyond what each reaches with agents outside its ring.
    pub fn of(&self, a: usize, b: usize) -> Option<f64> {
        let share = self.shares[a][b]?;
        let usual = |own: usize, partner: usize| {
            let mut others = self.nearest[own].iter().filter(|(other, _)| *other != partner);
            others.nth(self.ring).map_or(0.0, |(_, share)| *share)
        };
        let usual = (usual(a, b) + usual(b, a)) / 2.0;
        Some(if share > usual { (share - usual) / (1.0 - usual) } else { 0.0 })
    }
}

fn highest(shares: &[Option<f64>], count: usize) -> Vec<(usize, f64)> {
    let known = |(other, share): (usize, &Option<f64>)| Some((other, (*share)?));
    let mut all: Vec<(usize, f64)> = shares.iter().enumerate().filter_map(known).collect();
    all.sort_by(|one, other| other.1.total_cmp(&one.1));
    all.truncate(count);
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_stands_out_until_it_is_so_large_that_it_is_usual() {
        let with_ring_of = |size| {
            LikenessMatrix::new(10, 2, |a, _| Some(if a < size { 0.75 } else { 0.5 })).of(0, 1)
        };
        assert_eq!([2, 4, 5].map(with_ring_of), [0.5, 0.5, 0.0].map(Some));
    }
}
