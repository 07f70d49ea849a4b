//! What a group can get through, against its number of consumers, with a point to drag along the curve.

use super::super::Stage;
use super::super::geometry::{Point, Rect, Route, rect, text_width};
use super::super::node::{Intent, Kind, Tag, drawing, mark, path, text};
use super::super::scene::GroupScene;
use super::Drawn;
use crate::core::language::settings::Settings;
use crate::core::run::throughput::Workload;
use crate::core::trace::Scope;
use crate::core::words::figures as words;
use std::fmt::Write;

pub const HEIGHT: i32 = 300;
/// The slider reaches this far past the first point and the last: half of its thumb in `figures.css`.
const THUMB: i32 = 14;

pub fn draw(stage: &Stage, group: &GroupScene, width: i32) -> Drawn {
    let run = stage.run;
    let running = group.cards.iter().find(|card| card.seen.process.is_some());
    let unset = Settings::default();
    let settings = running.map_or(&unset, |card| run.replay.settings_of(card.seen.consumer));
    let topics = run.present().snapshot(Scope::OUTLINE).topics;
    let workload = Workload::of(stage.plan, &topics, group.seen.group, settings);
    let (partitions, arriving) = (workload.partitions, workload.milli_rate);
    let Some(curve) = run.curve(&workload) else {
        return Drawn::saying(&words::no_curve(partitions, workload.work), width);
    };
    let chosen = stage.view.dragged_to.unwrap_or(group.seen.totals.members).clamp(1, curve.len());
    let plot = rect(38, 66, width - 38 - THUMB - 2, HEIGHT - 66 - 58);
    let top = curve.iter().copied().fold(arriving, u64::max).max(1);
    let y = |rate: u64| plot.bottom() - (rate * (plot.height - 14) as u64 / top) as i32;
    let x = |consumers: usize| plot.x + plot.width * consumers as i32 / curve.len() as i32;
    let points: Vec<Point> = (1..).zip(&curve).map(|(count, &rate)| (x(count), y(rate))).collect();

    let row = |y, height| rect(0, y, width, height);
    let (title, reading) =
        (words::throughput_title(partitions), words::capacity(chosen, curve[chosen - 1]));
    let shares = || group.seen.partitions.iter().map(|partition| partition.milli_rate);
    let why =
        words::bottleneck(chosen, partitions, shares().min() != shares().max(), workload.is_plain);
    // A measure is good to about a hundredth.
    let keeps_up = curve[chosen - 1] + curve[chosen - 1] / 100 >= arriving;
    let tone = if keeps_up { "safe" } else { "at-risk" };
    let idle = Rect { x: x(partitions), width: plot.right() - x(partitions), ..plot };
    let mut parts = vec![
        text("label", &title).at(row(0, 16)),
        text("headline", &reading).class(tone).at(row(18, 22)),
        text("telling", &why).at(row(40, 20)),
        text("idle-zone", "idle").at(idle),
    ];
    let mut dots = String::new();
    for (x, y) in &points {
        let _ = write!(dots, "M{x} {y}h0");
    }
    let line = points.iter().fold(String::new(), |line, (x, y)| format!("{line}L{x} {y}"));
    let axes =
        Route::through(&[(plot.x, plot.y), (plot.x, plot.bottom()), (plot.right(), plot.bottom())]);
    let (marker, level) = (points[chosen - 1], y(arriving));
    let mut paths = vec![
        path("axes", &axes.path()),
        path("drop", &format!("M{} {}V{}", marker.0, marker.1, plot.bottom())),
        path("curve", &format!("M{} {}{line}", plot.x, plot.bottom())),
        path("dots", &dots),
    ];
    paths.extend(
        (arriving > 0).then(|| path("arriving", &format!("M{} {level}H{}", plot.x, plot.right()))),
    );
    parts.push(drawing("lines", paths));
    if arriving > 0 {
        // The curve rises to the right, so a high line has room above its left end, and a low one above its right.
        let label = words::arriving(arriving);
        let room = text_width(&label, 12);
        let left = if level < plot.centre().1 { plot.x + 6 } else { idle.x - room - 4 };
        parts.push(text("arriving", &label).at(rect(left.max(plot.x + 6), level - 17, room, 15)));
    }
    let most = curve.iter().copied().max().unwrap_or(0);
    for rate in [0, most].into_iter().filter(|&rate| rate == 0 || y(rate) < plot.bottom() - 16) {
        parts.push(text("tick up", &words::rate(rate)).at(rect(0, y(rate) - 8, plot.x - 5, 15)));
    }
    let stride = (1..curve.len()).find(|&stride| x(stride) - plot.x >= 19).unwrap_or(curve.len());
    for count in (stride..=curve.len()).step_by(stride) {
        let place = Rect::around((x(count), plot.bottom() + 11), 19, 15);
        parts.push(text("tick", &count.to_string()).class_if(count == chosen, "chosen").at(place));
    }
    parts.push(text("tick", "consumers: drag along the curve").at(Rect {
        y: plot.bottom() + 20,
        height: 15,
        ..plot
    }));
    let [flow, _] = words::flow(arriving, stage.processing_rate(group));
    parts.push(text("label plain", &format!("The group now: {flow}")).at(row(HEIGHT - 18, 16)));
    parts.push(mark("knob").keyed(Kind::Pulse, 0).at(Rect::around(marker, 18, 18)));

    let track = rect(x(1) - THUMB, plot.y, plot.right() - x(1) + 2 * THUMB, plot.height + 20);
    let intent = Some(Intent::Drag { at: chosen, most: curve.len() });
    let slider = mark("along").tagged(Tag::Slider).with_intent(intent).named("Consumers").at(track);
    let all: Vec<String> =
        (1..).zip(&curve).map(|(count, &rate)| words::capacity(count, rate)).collect();
    let spoken =
        format!("{title}. {reading}. {why} The group now: {flow}. The curve: {}.", all.join("; "));
    Drawn { parts, controls: vec![slider], spoken }
}
