//! SVG, on a sheet that grows to fit what is drawn.

use unicode_width::UnicodeWidthStr;

use crate::render::html::escape;

pub(super) type Point = (f64, f64);

pub(super) const BLUE: &str = "#2166ac";
pub(super) const RED: &str = "#c0392b";
pub(super) const GREEN: &str = "#2e8b57";
pub(super) const INK: &str = "#333333";
pub(super) const GREY: &str = "#bbbbbb";
pub(super) const WHITE: &str = "#ffffff";
pub(super) const GOLD: &str = "#fbe3a1";

/// The size of a character.
pub(super) const LETTER: Point = (7.9, 16.0);
const MARGIN: f64 = 14.0;

/// Left is blue, Right is red, and what is both's is green.
pub(super) fn colour(owners: [bool; 2]) -> Option<&'static str> {
    [None, Some(BLUE), Some(RED), Some(GREEN)][usize::from(owners[0]) + 2 * usize::from(owners[1])]
}

pub(super) fn extent(text: &str) -> Point {
    (
        text.lines().map(|line| line.width()).max().unwrap_or(0) as f64 * LETTER.0,
        text.lines().count() as f64 * LETTER.1,
    )
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
    corners: Option<[Point; 2]>,
}

impl Canvas {
    fn cover(&mut self, (x, y): Point, (wide, high): Point) {
        let [low, top] = self.corners.unwrap_or([(x, y); 2]);
        self.corners = Some([
            (low.0.min(x - wide), low.1.min(y - high)),
            (top.0.max(x + wide), top.1.max(y + high)),
        ]);
    }

    pub fn bottom(&self) -> f64 {
        self.corners.map_or(0.0, |corners| corners[1].1)
    }

    fn points(&mut self, points: &[Point]) -> String {
        points.iter().for_each(|&point| self.cover(point, (2.0, 2.0)));
        points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        let points = self.points(points);
        self.body += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"/>\n"
        );
    }

    pub fn polygon(&mut self, points: &[Point], colour: &str, opacity: f64) {
        let points = self.points(points);
        self.body += &format!(
            "<polygon points=\"{points}\" fill=\"{colour}\" fill-opacity=\"{opacity}\"/>\n"
        );
    }

    /// A rectangle about its centre. With a large `radius` it is a disc.
    pub fn shape(
        &mut self,
        centre: Point,
        (wide, high): Point,
        radius: f64,
        fill: &str,
        outline: &str,
    ) {
        self.cover(centre, (wide / 2.0, high / 2.0));
        let x = centre.0 - wide / 2.0;
        let y = centre.1 - high / 2.0;
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{wide:.1}\" height=\"{high:.1}\" rx=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\"/>\n"
        );
    }

    /// Lines of text about their centre.
    pub fn text(&mut self, centre: Point, text: &str, colour: &str) {
        let (wide, high) = extent(text);
        self.cover(centre, (wide / 2.0, high / 2.0));
        for (row, line) in text.lines().enumerate() {
            let x = centre.0;
            let y = centre.1 - high / 2.0 + (row as f64 + 0.76) * LETTER.1;
            let line: String =
                line.chars()
                    .map(|c| {
                        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }
                    })
                    .collect();
            self.body += &format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\">{}</text>\n",
                escape(&line)
            );
        }
    }

    pub fn finish(self) -> String {
        let [low, top] = self.corners.unwrap_or_default();
        let x = low.0 - MARGIN;
        let y = low.1 - MARGIN;
        let wide = top.0 - low.0 + 2.0 * MARGIN;
        let high = top.1 - low.1 + 2.0 * MARGIN;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide:.0}\" height=\"{high:.0}\" viewBox=\"{x:.0} {y:.0} {wide:.0} {high:.0}\" \
            font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"13\" text-anchor=\"middle\">\n\
            <rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{wide:.0}\" height=\"{high:.0}\" fill=\"{WHITE}\"/>\n{}</svg>\n",
            self.body
        )
    }
}
