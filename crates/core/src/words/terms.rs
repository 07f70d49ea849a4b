//! The glossary, and where its terms stand in a sentence.

use alloc::vec::Vec;

keywords! {
    Term {
        Topic = "Topic",
        Partition = "Partition",
        Record = "Record",
        Offset = "Offset",
        Commit = "Committed offset",
        Lag = "Lag",
        Consumer = "Consumer",
        Group = "Consumer group",
        Broker = "Broker",
        Coordinator = "Coordinator",
        Member = "Member",
        Leader = "Leader",
        Assignor = "Assignor",
        Rebalance = "Rebalance",
        Eager = "Eager rebalance",
        Cooperative = "Cooperative rebalance",
        Generation = "Generation",
        State = "Group state",
        FindCoordinator = "FindCoordinator",
        JoinGroup = "JoinGroup",
        SyncGroup = "SyncGroup",
        LeaveGroup = "LeaveGroup",
        Heartbeat = "Heartbeat",
        Session = "Session",
        Poll = "Poll",
        Static = "Static member",
        Dynamic = "Dynamic member",
        Epoch = "Epoch",
        Fenced = "Fenced",
        Ghost = "Ghost",
        Zombie = "Zombie",
        Failover = "Failover",
        Kip848 = "KIP-848",
        Mixed = "Mixed group",
Assign = "assign()",
Rules = "Rules",
    }
}

/// Those with more words come first, so that “consumer group” is not taken for “consumer”.
const SPELLINGS: &[(&str, Term)] = &[
    ("consumer group", Term::Group),
    ("group.id", Term::Group),
    ("session.timeout.ms", Term::Session),
    ("max.poll.interval.ms", Term::Poll),
    ("group.instance.id", Term::Static),
    ("instance id", Term::Static),
    ("topic", Term::Topic),
    ("partition", Term::Partition),
    ("record", Term::Record),
    ("offset", Term::Offset),
    ("bookmark", Term::Commit),
    ("committed", Term::Commit),
    ("commit", Term::Commit),
    ("lag", Term::Lag),
    ("consumer", Term::Consumer),
    ("group", Term::Group),
    ("broker", Term::Broker),
    ("coordinator", Term::Coordinator),
    ("member", Term::Member),
    ("leader", Term::Leader),
    ("assignor", Term::Assignor),
    ("assignment", Term::Assignor),
    ("rebalance", Term::Rebalance),
    ("rebalanced", Term::Rebalance),
    ("rebalancing", Term::Rebalance),
    ("eager", Term::Eager),
    ("cooperative", Term::Cooperative),
    ("generation", Term::Generation),
    ("Empty", Term::State),
    ("PreparingRebalance", Term::State),
    ("CompletingRebalance", Term::State),
    ("Stable", Term::State),
    ("Reconciling", Term::State),
    ("FindCoordinator", Term::FindCoordinator),
    ("JoinGroup", Term::JoinGroup),
    ("SyncGroup", Term::SyncGroup),
    ("LeaveGroup", Term::LeaveGroup),
    ("heartbeat", Term::Heartbeat),
    ("REBALANCE_IN_PROGRESS", Term::Heartbeat),
    ("session", Term::Session),
    ("poll", Term::Poll),
    ("static", Term::Static),
    ("dynamic", Term::Dynamic),
    ("epoch", Term::Epoch),
    ("fenced", Term::Fenced),
    ("fencing", Term::Fenced),
    ("ghost", Term::Ghost),
    ("zombie", Term::Zombie),
    ("failover", Term::Failover),
    ("KIP-848", Term::Kip848),
    ("mixed", Term::Mixed),
    ("rules", Term::Rules),
];

impl Term {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Topic => {
                "A named stream of records, such as orders. It is split into partitions, so that it can be read in parallel."
            }
            Self::Partition => {
                "One log of a topic. Records are added at its end and read in order. Within a group, it has one owner at a time."
            }
            Self::Record => {
                "One entry in a partition, such as one order. Reading it does not remove it."
            }
            Self::Offset => "A record's number within its partition. Offsets count up from 0.",
            Self::Commit => {
                "A group's bookmark in a partition: the offset of the next record to read. A new owner starts there, so whatever was processed after the last commit is processed again."
            }
            Self::Lag => {
                "How far a group's bookmark is behind the end of the log. It counts the records that are waiting, and those processed but not yet committed. With no bookmark, Kafka's tool shows a dash."
            }
            Self::Consumer => {
                "A process that reads records from partitions, and does something with each."
            }
            Self::Group => {
                "The consumers that have the same group.id. They divide the partitions between them, and share one bookmark in each."
            }
            Self::Broker => {
                "One of Kafka's servers. Brokers store the partitions, and any of them can say which one coordinates a group."
            }
            Self::Coordinator => {
                "The broker that looks after a group. It keeps the list of members and their bookmarks. It knows only what messages tell it, so its list can be out of date."
            }
            Self::Member => {
                "A consumer that is on the coordinator's list, with or without a partition."
            }
            Self::Leader => {
                "The member that works out who gets which partition in a rebalance. Otherwise it is an ordinary consumer. KIP-848 has none: there the coordinator does it."
            }
            Self::Assignor => {
                "The rule by which partitions are divided among members. Its result is the assignment. A log, a line of the coordinator's list and a consumer's menu each say why it came out so."
            }
            Self::Rebalance => {
                "Dividing the partitions afresh, because the members or the partitions have changed."
            }
            Self::Eager => {
                "Every member gives up all its partitions before it rejoins, so the whole group stops reading."
            }
            Self::Cooperative => {
                "Members keep reading through the rebalance, and give up only the partitions that move. A second round hands those to their new owners."
            }
            Self::Generation => {
                "The count of a classic group's finished join phases. A request from an older generation is refused."
            }
            Self::State => {
                "Empty: no members. PreparingRebalance: collecting joins. CompletingRebalance: waiting for the leader's assignment. Stable: each member has its share. Dead: deleted. KIP-848 has Assigning, while a new assignment is due, and Reconciling, while members move to it."
            }
            Self::FindCoordinator => {
                "A consumer's first question, to any broker: which broker coordinates my group?"
            }
            Self::JoinGroup => {
                "A request to be in the next generation. The coordinator holds it until every member has sent one, or time is up."
            }
            Self::SyncGroup => {
                "A member's request for its partitions. The leader's carries the assignment for everyone."
            }
            Self::LeaveGroup => "A goodbye, which spares the group a wait for the session to end.",
            Self::Heartbeat => {
                "A small message, every few seconds, that says “I am alive”. In most clients its own thread sends it, even while the application is stuck. Its answer is how a member learns of a rebalance."
            }
            Self::Session => {
                "How long the coordinator waits for a heartbeat before it removes a member. Each heartbeat refills the session ring."
            }
            Self::Poll => {
                "The application calls poll() for more records, which refills the poll ring. If that runs out, the consumer's own heartbeat thread gives up on it."
            }
            Self::Static => {
                "A consumer with a group.instance.id: a name that outlives its process. When it stops, its place and partitions are kept for one session."
            }
            Self::Dynamic => {
                "A consumer with no instance id, the default. After a restart it is a stranger to the group."
            }
            Self::Epoch => {
                "In the course, a count of a static member's restarts; real Kafka has no such thing. Under KIP-848, a count of the group's changes, and of how far each member has followed them."
            }
            Self::Fenced => {
                "Shut out with a fatal error, because another process has the same instance id. KIP-848 also says it of any removed member, which just rejoins."
            }
            Self::Ghost => {
                "Our word for a member whose process is gone, while the coordinator still lists it. Its partitions go unread until it is removed or replaced."
            }
            Self::Zombie => {
                "A process that is off the coordinator's list and has not found out. It may go on processing records that now belong to another, but cannot commit them while the group has other members."
            }
            Self::Failover => {
                "Another broker takes over as coordinator, from the copy of the group's state that it holds."
            }
            Self::Kip848 => {
                "Kafka's newer group protocol. The coordinator assigns, in its answers to heartbeats, and each member catches up at its own pace."
            }
            Self::Mixed => {
                "A KIP-848 group that has classic members. The coordinator assigns for all, and each classic member rejoins by itself, with no leader."
            }
            Self::Assign => {
                "A consumer can pick its own partitions instead of subscribing. It is then no member: nobody rebalances it, and its commits are refused while the group has members."
            }
            Self::Rules => {
                "Course runs the lesson as written, mistakes included. Kafka classic and KIP-848 are Kafka's two real protocols."
            }
        }
    }
}

/// The term that `text` begins with, and its length with any plural.
fn leading_term(text: &str) -> Option<(usize, Term)> {
    SPELLINGS.iter().find_map(|&(spelling, term)| {
        let (head, rest) = text.split_at_checked(spelling.len())?;
        // A name such as Empty is a term only with its capital.
        let is_same = head == spelling
            || (spelling.starts_with(char::is_lowercase) && head.eq_ignore_ascii_case(spelling));
        let plural = usize::from(rest.starts_with('s'));
        (is_same && !rest[plural..].starts_with(is_within_a_name))
            .then_some((head.len() + plural, term))
    })
}

fn is_within_a_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// `text` in pieces, with the first mention of each term as a piece of its own.
pub fn marked(text: &str) -> Vec<(&str, Option<Term>)> {
    let mut pieces: Vec<(&str, Option<Term>)> = Vec::new();
    let (mut plain_from, mut skip_to) = (0, 0);
    for (at, _) in text.char_indices() {
        if at < skip_to || text[..at].ends_with(|c| is_within_a_name(c) || c == '.') {
            continue;
        }
        let Some((length, term)) = leading_term(&text[at..]) else { continue };
        skip_to = at + length;
        if pieces.iter().all(|(_, known)| *known != Some(term)) {
            pieces.extend([(&text[plain_from..at], None), (&text[at..skip_to], Some(term))]);
            plain_from = skip_to;
        }
    }
    pieces.push((&text[plain_from..], None));
    pieces
}
