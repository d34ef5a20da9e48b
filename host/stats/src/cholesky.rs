//! Solving a symmetric, positive definite system.

/// The lower triangular L with L × Lᵀ equal to a matrix; row i has i + 1 entries.
pub struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors the matrix whose lower triangle is `rows`.
    pub fn new(mut rows: Vec<Vec<f64>>) -> Cholesky {
        for i in 0..rows.len() {
            let (done, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            for (j, above) in done.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], &above[..j])) / above[j];
            }
            row[i] = (row[i] - dot(&row[..i], &row[..i])).max(f64::MIN_POSITIVE).sqrt();
        }
        Cholesky(rows)
    }

    /// Replaces b with the x for which the matrix times x is b.
    pub fn solve(&self, b: &mut [f64]) {
        self.forward(b, 0);
        for (i, row) in self.0.iter().enumerate().rev() {
            b[i] /= row[i];
            let x = b[i];
            b[..i].iter_mut().zip(row).for_each(|(entry, factor)| *entry -= factor * x);
        }
    }

    /// Entry (i, i) of the matrix's inverse.
    pub fn inverse_diagonal(&self, i: usize) -> f64 {
        let mut unit = vec![0.0; self.0.len()];
        unit[i] = 1.0;
        self.forward(&mut unit, i);
        dot(&unit, &unit)
    }

    /// Solves L × y = b in place, for a b that is zero before `first`.
    fn forward(&self, b: &mut [f64], first: usize) {
        for (i, row) in self.0.iter().enumerate().skip(first) {
            b[i] = (b[i] - dot(&row[first..i], &b[first..i])) / row[i];
        }
    }
}

/// Eight separate sums let the compiler use vector instructions.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a, a_rest) = a.as_chunks::<8>();
    let (b, b_rest) = b.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
