//! Enums whose values users know by name.

/// Gives an enum `ALL`, `name`, `Display`, `Serialize` and a `FromStr` that ignores case and lists the names.
macro_rules! named {
    ($type:ident, $noun:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        #[allow(unreachable_pub, reason = "the enum may be private")]
        impl $type {
            /// Every value, in the order in which the manual lists them.
            pub const ALL: &'static [$type] = &[$($type::$variant),+];

            /// The name used in flags, input and output.
            pub const fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = anyhow::Error;

            fn from_str(text: &str) -> anyhow::Result<$type> {
                let found = $type::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text));
                found.copied().ok_or_else(|| {
                    let text = $crate::support::text::quote(text);
                    let names = [$($name),+].join(", ");
                    $crate::support::error::error!(Invalid, "{text} is not {}; use one of {names}", $noun)
                })
            }
        }
    };
}

pub(crate) use named;
