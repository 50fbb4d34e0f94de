//! Names for the largest movers, each where it hides the least.

use super::marks::{Arrow, Dot, Marks};
use super::survey::{Site, Survey};
use crate::lettering::{width, wrap};
use crate::picture::canvas::NAME_SIZE;
use crate::picture::geometry::{Path, Point, Rect, point};

/// Up to this many dots all get a label, and up to this many arrows their amounts.
pub(super) const FEW: usize = 30;
const LARGEST_MOVERS: usize = 10;
const WIDEST_NAME: f64 = 270.0;
/// From a dot's rim to its label. All but the first need a line to lead there.
const REACHES: [f64; 9] = [4.0, 22.0, 44.0, 68.0, 96.0, 128.0, 164.0, 204.0, 250.0];
const DIRECTIONS: u32 = 24;
/// A label nearer than this to another dot may be taken for its name.
const CLEARANCE: f64 = 11.0;

pub(super) struct Label {
    pub(super) dot: usize,
    pub(super) text: String,
    /// Where the text's near end is, half way up.
    pub(super) anchor: Point,
    /// Which way the text runs from there: 1 rightwards, −1 leftwards, 0 both ways.
    pub(super) side: i8,
    pub(super) leader: Option<Path>,
    pub(super) area: Rect,
}

pub(super) fn labels(survey: &Survey, marks: &Marks, taken: &[Rect]) -> Vec<Label> {
    let site = |dot: usize| &survey.sites[marks.dots[dot].seat];
    let wanted = if marks.dots.len() <= FEW {
        marks.dots.len()
    } else {
        (0..LARGEST_MOVERS).take_while(|&dot| site(dot).turnover() > 0.0).count()
    };
    let along = |arrow: &Arrow| {
        Path([0.0, 0.25, 0.5, 0.75, 1.0].map(|t| arrow.at(&marks.dots, t, t)).to_vec())
    };
    let courses: Vec<Path> = marks.arrows.iter().take(1000).map(along).collect();
    let mut placed: Vec<Label> = Vec::new();
    for dot in 0..wanted {
        let text = wording(site(dot));
        let spots = REACHES.into_iter().flat_map(|reach| (0..DIRECTIONS).map(move |n| (reach, n)));
        let spots = spots.map(|(reach, n)| (reach, spot(dot, marks.dots[dot], &text, reach, n)));
        let free = spots.filter(|(_, label)| is_free(label, marks.size, &placed, taken));
        let best = free.min_by_key(|(reach, label)| {
            let is_near = |(index, other): &(usize, &Dot)| {
                *index != dot && label.area.grown(other.radius + CLEARANCE).holds(other.centre)
            };
            let dots = marks.dots.iter().enumerate().filter(is_near).count();
            let arrows = courses.iter().filter(|it| it.touches(label.area.grown(3.0))).count();
            let crossed = |other: &&Label| {
                matches!((&label.leader, &other.leader), (Some(a), Some(b)) if a.crosses(b))
            };
            let leaders = placed.iter().filter(crossed).count();
            150 * (dots + leaders) + 24 * arrows + *reach as usize + usize::from(label.side == 0)
        });
        placed.extend(best.map(|(_, label)| label));
    }
    placed
}

fn wording(site: &Site) -> String {
    wrap(&site.name, NAME_SIZE, WIDEST_NAME, 1).concat() + &site.change()
}

fn spot(index: usize, dot: Dot, text: &str, reach: f64, direction: u32) -> Label {
    let turn = f64::from(direction) / f64::from(DIRECTIONS) + 0.25;
    let way = Point::towards(turn * std::f64::consts::TAU);
    let side = (way.x * 1.2).round() as i8;
    let size = point(width(text, NAME_SIZE), NAME_SIZE + 3.0);
    let near = dot.centre + way * (dot.radius + reach);
    let anchor = near + point(0.0, way.y * size.y / 2.0);
    let leader = Path(vec![dot.centre + way * dot.radius, near - way]);
    let area = Rect { centre: anchor + point(f64::from(side) * size.x / 2.0, 0.0), size };
    let leader = (reach > REACHES[0]).then_some(leader);
    Label { dot: index, text: text.to_owned(), anchor, side, leader, area }
}

fn is_free(label: &Label, frame: Point, placed: &[Label], taken: &[Rect]) -> bool {
    let frame = Rect::around([Point::default(), frame]).grown(-4.0);
    let crosses = |a: &Label, b: &Label| a.leader.as_ref().is_some_and(|line| line.touches(b.area));
    let mut areas = placed.iter().map(|other| &other.area).chain(taken);
    label.area.corners().iter().all(|&corner| frame.holds(corner))
        && areas.all(|area| area.overlap(label.area) == 0.0)
        && placed.iter().all(|other| !crosses(label, other) && !crosses(other, label))
}
