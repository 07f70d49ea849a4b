//! A hostile scenario from a seed: any settings and faults, then healing.

use groupsim_core::internal::dice::Dice;
use groupsim_core::{Client, Rules};

pub const HEALED_AT: u64 = 900_000;

pub struct Drawn {
    pub setup: String,
    pub faults: Vec<String>,
    pub healing: String,
}

impl Drawn {
    pub fn text(&self, faults: &[String]) -> String {
        format!("{}\n{}\n\n{}", self.setup, faults.join("\n"), self.healing)
    }
}

/// What `r1` and `r2`, the rogues, may be started with. The others are always well configured.
const ROGUE_SETTINGS: [&str; 26] = [
    "group.protocol=consumer session.timeout.ms=none heartbeat.interval.ms=none partition.assignment.strategy=none",
    "group.protocol=classic group.remote.assignor=none",
    "assign=t:0 enable.auto.commit=false on-commit-failure=exit restart-after=3s",
    "assign=none on-revoke=hang",
    "group.instance.id=twin on-close=leave",
    "group.instance.id=c1 topics=t,u",
    "group.instance.id=c1 topics=t,u restart-after=4s",
    "group.instance.id=twin",
    "group.instance.id=twin enable.auto.commit=false",
    "session.timeout.ms=1s heartbeat.interval.ms=100",
    "heartbeat.interval.ms=50s",
    "session.timeout.ms=7s",
    "partition.assignment.strategy=roundrobin",
    "partition.assignment.strategy=cooperative-sticky enable.auto.commit=false",
    "group.remote.assignor=sticky",
    "auto.offset.reset=none",
    "work=2s max.poll.interval.ms=8s enable.auto.commit=false",
    "work=700ms",
    "enable.auto.commit=false",
    "max.poll.records=0",
    "client=librdkafka max.poll.interval.ms=50s",
    "client=kafkajs rebalance.timeout.ms=5s",
    "client=sarama rebalance.timeout.ms=5s",
    "client=kafka-python",
    "client=aiokafka",
    // Not under c1's id: Kafka would leave c1 with this narrower assignment for good.
    "topics=t group.instance.id=none",
];

/// Settings that the group's client starts with, and a `start` line that may give `c1` another.
fn other_clients(dice: &mut Dice) -> (String, String) {
    let [most, odd] = [(); 2].map(|()| dice.pick(&Client::ALL[1..]));
    let can_share = most != Client::KafkaJs && odd != Client::KafkaJs;
    let odd = if can_share { dice.pick(&[most, odd, Client::Java]) } else { most };
    let mut assignors = most.profile().assignors.to_vec();
    assignors.retain(|assignor| odd.profile().assignors.contains(assignor));
    let settings = format!(
        "client={most} group.protocol=classic partition.assignment.strategy={} session.timeout.ms={}",
        dice.pick(&assignors),
        dice.pick(&["7s", "10s"])
    );
    (settings, format!("at 0s start c1 client={odd}\n"))
}

/// Other ways to commit, and what operators and retention do to offsets, at any times.
fn troubles_with_offsets(dice: &mut Dice, count: usize) -> Vec<String> {
    let trouble = |_| {
        let (at, offset) = (dice.below(200_000), dice.below(300));
        match dice.below(5) {
            0 => format!("at {at}ms trim t {offset}"),
            1 => format!("at {at}ms reset g to={}", dice.pick(&["earliest", "latest", "40"])),
            2 => format!(
                "at {at}ms start r1 commit=40s enable.auto.commit=false auto.offset.reset=none"
            ),
            _ => format!(
                "at {at}ms roll c{} enable.auto.commit=false commit={} on-revoke={}",
                1 + dice.below(count),
                dice.pick(&["before", "async", "3s"]),
                dice.pick(&["return", "commit"])
            ),
        }
    };
    (0..8).map(trouble).collect()
}

pub fn draw(seed: u64) -> Drawn {
    let dice = &mut Dice::new(seed);
    let (model, count) = (Rules::ALL[seed as usize % 3], 1 + dice.below(5));
    let mut brokers = dice
        .pick(&[
            "",
            "group.initial.rebalance.delay.ms=0",
            "group.consumer.session.timeout.ms=9s group.consumer.heartbeat.interval.ms=2s",
        ])
        .to_string();
    if dice.below(6) == 0 {
        brokers += &format!(" group.max.size={0} group.consumer.max.size={0}", count + 1);
    }
    let (others, odd_one) = (dice.below(3) == 0).then(|| other_clients(dice)).unzip();
    let speaks_classic = model == Rules::Classic || (model == Rules::Consumer && others.is_some());
    let protocol = others.unwrap_or_else(|| match model {
        Rules::Consumer => format!("group.remote.assignor={}", dice.pick(&["uniform", "range"])),
        _ => format!(
            "session.timeout.ms={} partition.assignment.strategy={}",
            dice.pick(&["7s", "12s", "45s"]),
            dice.pick(&[
                "range",
                "roundrobin",
                "sticky",
                "cooperative-sticky",
                "range,cooperative-sticky"
            ])
        ),
    });
    let mut partitions = 1 + dice.below(8);
    let setup = format!(
        "model {model}\nseed {seed}\nbrokers 3 {brokers}\ntopic t u partitions={partitions} rate={}\ngroup g {protocol} max.poll.interval.ms={} metadata.max.age.ms=40s {} {}\n{}",
        dice.pick(&[0, 1, 8]),
        dice.pick(&["10s", "30s", "90s"]),
        dice.pick(&["", "group.instance.id={name}"]),
        dice.pick(&["", "", "auto.offset.reset=earliest", "enable.auto.commit=false"]),
        odd_one.unwrap_or_default(),
    );

    // Each run leaves some faults out, so that the others get to combine.
    let mut verbs = vec!["start"; 3];
    verbs.extend(
        ["close", "crash", "stall", "freeze", "cut", "resume", "resume", "evict"]
            .into_iter()
            .filter(|_| dice.below(4) > 0),
    );
    let (mut at, mut faults) = (0, vec![format!("at 0s start c1..c{count}")]);
    for _ in 0..dice.below(40) {
        let longest = dice.pick(&[12, 12, 3_000, 3_000, 9_000, 40_000]);
        at = (at + dice.below(longest)).min(280_000);
        let action = match dice.below(20) {
            0 => {
                format!("{} broker-{}", dice.pick(&["start", "close", "crash"]), 1 + dice.below(3))
            }
            1 => {
                partitions += 1 + dice.below(3);
                format!("partitions t {partitions}")
            }
            2 => dice.pick(&["delete g", "rate t 0", "rate t 20", "close c1 r1 r2"]).into(),
            3..=5 => format!("start r{} {}", 1 + dice.below(2), dice.pick(&ROGUE_SETTINGS)),
            6..=7 => format!("{} r{}", dice.pick(&verbs), 1 + dice.below(2)),
            _ => format!("{} c{}", dice.pick(&verbs), 1 + dice.below(count)),
        };
        faults.push(format!("at {at}ms {action}"));
    }

    if seed % 5 < 2 {
        faults.extend(troubles_with_offsets(dice, count));
    }

    // Nothing healthy is restarted: what is stuck must free itself. Traffic resumes, since an
    // application whose last commit failed commits again only after its next batch.
    let mut healing = format!(
        "at 300s start broker-1 broker-2 broker-3 r1 r2\nat 300s crash r1 r2\nat 300s resume c1..c{count}\n\
         at 300s rate t 8\nat 300s rate u 8\nat 480s start c1..c{count}\nat 600s start c1..c{count}\n\
         at {HEALED_AT}ms expect g state=Stable members={count} unread=0 lag<=200\nat {HEALED_AT}ms expect c1..c{count} status=running member=yes\n"
    );
    // Kafka itself never notices a growth that a static leader was down for: see the recording
    // classic-static-leader-misses-new-partitions. Another growth makes it look.
    if speaks_classic
        && setup.contains("{name}")
        && faults.iter().any(|fault| fault.contains("partitions"))
    {
        healing += &format!("at 700s partitions t {}\n", partitions + 1);
    }
    Drawn { setup, faults, healing }
}
