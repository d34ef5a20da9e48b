//! A drawing in characters.

use super::{Drawing, Point, Shape, along};

/// The Braille character with no dots. Each of its eight low bits adds one dot.
const NO_DOTS: u32 = 0x2800;
/// The bit of each dot, by column and then by row.
const DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
/// The points plotted on each line: more than the dots along any line of a unit or two.
const SAMPLES: u8 = 96;

pub fn render(drawing: &Drawing) -> String {
    let [columns, lines] = drawing.characters;
    let blank = vec![' '; (drawing.width * columns).ceil() as usize];
    let mut page = Page {
        lines: vec![blank; (drawing.height * lines).ceil() as usize],
        characters: drawing.characters,
    };
    drawing.shapes.iter().for_each(|shape| page.paint(shape));
    let lines = page.lines.into_iter().map(String::from_iter);
    let text: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
    format!("{}\n", text.trim_matches('\n'))
}

/// A chess figure as its letter in FEN, since a dark terminal shows the white figures as black.
fn plain(letter: char) -> char {
    let figure = ('♔'..='♟').zip("KQRBNPkqrbnp".chars()).find(|&(figure, _)| figure == letter);
    figure.map_or(letter, |(_, plain)| plain)
}

struct Page {
    lines: Vec<Vec<char>>,
    characters: [f32; 2],
}

impl Page {
    fn paint(&mut self, shape: &Shape) {
        match shape {
            Shape::Cell { at, blocked } => self.write(*at, if *blocked { "#" } else { "." }),
            Shape::Chequer { at, .. } | Shape::Hexagon { at } => self.write(*at, "."),
            Shape::Piece { at, letter, .. } => self.write(*at, &plain(*letter).to_string()),
            Shape::Label { at, text, .. } => self.write(*at, text),
            Shape::Text { at, text } => self.write_from(*at, 0, text),
            Shape::Spot { at, .. } => self.write(*at, "o"),
            // A tile's sides would be taken for paths, so only its corners show.
            Shape::Tile { at: [x, y] } => {
                for [right, down] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
                    self.write([x + right, y + down], "+");
                }
            }
            Shape::Polygon { corners, .. } => {
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    self.plot(&[from, from, to, to]);
                }
            }
            Shape::Path { curve, .. } => self.plot(curve),
        }
    }

    /// A point in columns and lines. The nudge keeps rounding from splitting a shared border.
    fn place(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] * self.characters[axis] + 0.01)
    }

    fn write(&mut self, centre: Point, text: &str) {
        self.write_from(centre, text.chars().count() / 2, text);
    }

    /// Writes a text that starts some columns to the left of a point.
    fn write_from(&mut self, point: Point, columns: usize, text: &str) {
        let [x, y] = self.place(point);
        let first = (x as usize).saturating_sub(columns);
        let line = self.lines.get_mut(y as usize).into_iter().flatten();
        line.skip(first).zip(text.chars()).for_each(|(place, c)| *place = c);
    }

    fn plot(&mut self, curve: &[Point; 4]) {
        for sample in 0..=SAMPLES {
            let [x, y] = self.place(along(curve, f32::from(sample) / f32::from(SAMPLES)));
            let dot = DOTS[(x.fract() * 2.0) as usize][(y.fract() * 4.0) as usize];
            let line = self.lines.get_mut(y as usize);
            if let Some(place) = line.and_then(|line| line.get_mut(x as usize)) {
                let before = Some(u32::from(*place)).filter(|code| code & !0xff == NO_DOTS);
                *place = char::from_u32(before.unwrap_or(NO_DOTS) | dot).unwrap_or(*place);
            }
        }
    }
}
