//! The assignors, by name.

keywords! {
    Assignor {
        Range = "range",
        RoundRobin = "roundrobin",
        Sticky = "sticky",
        CooperativeSticky = "cooperative-sticky",
        Uniform = "uniform",
    }
}

impl Assignor {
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
