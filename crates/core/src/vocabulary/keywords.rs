//! Enums whose variants each have one spelling.

macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $(#[doc = concat!("`", $text, "`.")] $(#[$doc])* $variant,)+ }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            /// The spelling of each of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($text,)+];

            /// How scenarios spell it.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The variant with this spelling, in any case.
            pub fn named(text: &str) -> Option<Self> {
                Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)).map(|i| Self::ALL[i])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
                out.write_str(self.name())
            }
        }
    };
}
