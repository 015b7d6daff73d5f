//! Thermographs: the two stops of a game, as functions of the tax on each move.

use crate::game::{Dyadic, Player};

/// A point (t, x), where t is the tax.
type Point = (Dyadic, Dyadic);

/// A line that bends at these points, and has this slope after each. For one game it is -1, 0 or 1.
#[derive(Clone, PartialEq, Eq)]
struct Wall(Vec<(Point, i64)>);

/// Both walls, from some floor upwards. They end together in the mast.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Thermograph([Wall; 2]);

fn sloped(x: &Dyadic, slope: i64, run: &Dyadic) -> Dyadic {
    match slope {
        0 => x.clone(),
        1 => x + run,
        -1 => x - run,
        _ => x + &run.times(&slope.into()),
    }
}

impl Wall {
    /// The place and the slope at a tax that is not below the floor.
    fn at(&self, t: &Dyadic) -> (Dyadic, i64) {
        let ((start, x), slope) =
            &self.0[self.0.partition_point(|bend| bend.0.0 <= *t).saturating_sub(1)];
        (sloped(x, *slope, &(t - start)), *slope)
    }

    fn bend(&mut self, point: Point, slope: i64) {
        if self.0.last().is_none_or(|last| last.1 != slope) {
            self.0.push((point, slope));
        }
    }

    /// Every tax at which either wall bends, in order.
    fn bends_with<'a>(&'a self, other: &'a Wall) -> Vec<&'a Dyadic> {
        let mut taxes = Vec::from_iter(self.0.iter().chain(&other.0).map(|((tax, _), _)| tax));
        taxes.sort_unstable();
        taxes.dedup();
        taxes
    }

    /// Every tax at which either wall bends or the two cross, in order.
    fn events(&self, other: &Wall) -> Vec<Dyadic> {
        let bends = self.bends_with(other);
        let mut events = Vec::new();
        for (place, &t) in bends.iter().enumerate() {
            let ((a, ours), (b, theirs)) = (self.at(t), other.at(t));
            let gap = if ours > theirs { &b - &a } else { &a - &b };
            let crossing = t + &if ours.abs_diff(theirs) == 2 { gap.half() } else { gap };
            let crosses = ours != theirs
                && crossing > *t
                && bends.get(place + 1).is_none_or(|&next| crossing < *next);
            events.push(t.clone());
            events.extend(crosses.then_some(crossing));
        }
        events
    }

    /// This wall plus so many times another.
    fn plus(&self, times: i64, other: &Wall) -> Wall {
        let mut sum = Wall(Vec::new());
        for t in self.bends_with(other) {
            let (x, ours) = self.at(t);
            let (y, theirs) = other.at(t);
            sum.bend((t.clone(), sloped(&x, times, &y)), ours + times * theirs);
        }
        sum
    }

    fn best(self, other: Wall, player: Player) -> Wall {
        let mut best = Wall(Vec::new());
        for t in self.events(&other) {
            let (a, b) = (self.at(&t), other.at(&t));
            let (x, slope) = if player == Player::Left { a.max(b) } else { a.min(b) };
            best.bend((t, x), slope);
        }
        best
    }
}

impl Thermograph {
    pub(super) fn mast(floor: Dyadic, x: Dyadic) -> Thermograph {
        let wall = Wall(vec![((floor, x), 0)]);
        Thermograph([wall.clone(), wall])
    }

    /// That of a game from those of its options; `None` unless both players have some.
    pub(super) fn from_options(sides: [Vec<Thermograph>; 2]) -> Option<Thermograph> {
        let scaffold = |player: Player| {
            let sign = player.orient(-1, 1).0;
            let taxed = |option: &Thermograph| {
                let mut wall = Wall(Vec::new());
                for ((t, x), slope) in &option.0[player.opponent() as usize].0 {
                    wall.bend((t.clone(), sloped(x, sign, t)), slope + sign);
                }
                wall
            };
            sides[player as usize].iter().map(taxed).reduce(|a, b| a.best(b, player))
        };
        let walls = [scaffold(Player::Left)?, scaffold(Player::Right)?];
        let top = walls[0]
            .events(&walls[1])
            .into_iter()
            .find(|t| walls[0].at(t).0 <= walls[1].at(t).0)?;
        Some(Thermograph::up_to(walls, &top))
    }

    fn up_to(mut walls: [Wall; 2], top: &Dyadic) -> Thermograph {
        for wall in &mut walls {
            let point = (top.clone(), wall.at(top).0);
            wall.0.retain(|((tax, _), _)| tax < top);
            wall.0.push((point, 0));
        }
        Thermograph(walls)
    }

    /// What `player` is sure of in a sum by playing Thermostrat (*Winning Ways*, chapter 6). The opponent's wall is
    /// the sum of the opponent's walls, and the width is the greatest of the widths. All must start from tax 0.
    pub fn compound(parts: &[Thermograph], player: Player) -> Thermograph {
        let mut theirs = Wall(vec![((Dyadic::ZERO, Dyadic::ZERO), 0)]);
        let mut width = theirs.clone();
        let mut top = &Dyadic::ZERO;
        for part in parts {
            theirs = theirs.plus(1, &part.0[player.opponent() as usize]);
            width = width.best(part.0[0].plus(-1, &part.0[1]), Player::Left);
            top = top.max(&part.top().0);
        }
        let ours = theirs.plus(player.orient(1, -1).0, &width);
        Thermograph::up_to(player.orient(ours, theirs).into(), top)
    }

    /// Where a player's wall is at a tax that is not below the floor.
    pub(super) fn stop(&self, player: Player, tax: &Dyadic) -> Dyadic {
        self.0[player as usize].at(tax).0
    }

    pub(super) fn shifted(mut self, by: &Dyadic) -> Thermograph {
        self.0.iter_mut().flat_map(|wall| &mut wall.0).for_each(|((_, x), _)| *x = &*x + by);
        self
    }

    /// The corners of a wall as (t, x), from the floor to the foot of the mast.
    pub fn wall(&self, player: Player) -> impl ExactSizeIterator<Item = &Point> {
        self.0[player as usize].0.iter().map(|bend| &bend.0)
    }

    /// The foot of the mast: the temperature, unless that is below the floor, and the mean.
    pub fn top(&self) -> &Point {
        &self.0[0].0[self.0[0].0.len() - 1].0
    }

    pub(super) fn stops(&self) -> [Dyadic; 2] {
        self.0.each_ref().map(|wall| wall.0[0].0.1.clone())
    }
}
