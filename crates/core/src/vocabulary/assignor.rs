//! The assignors, by name.

keywords! {
    /// A way to divide partitions among members.
    #[non_exhaustive]
    Assignor {
        Range = "range",
        RoundRobin = "roundrobin",
        Sticky = "sticky",
        CooperativeSticky = "cooperative-sticky",
        Uniform = "uniform",
    }
}

impl Assignor {
    /// The name of its class in Kafka.
    pub fn java_class(self) -> &'static str {
        match self {
            Self::Range => "RangeAssignor",
            Self::RoundRobin => "RoundRobinAssignor",
            Self::Sticky => "StickyAssignor",
            Self::CooperativeSticky => "CooperativeStickyAssignor",
            Self::Uniform => "UniformAssignor",
        }
    }
}
