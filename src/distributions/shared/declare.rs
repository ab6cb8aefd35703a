//! The macro that makes a distribution's public type.

/// Declares a type with `new`, an accessor for each parameter, `sample`, `fill` and `fill_each`.
///
/// Each parameter has a [`Requirement`](crate::Requirement), and `span` lists those of the last
/// parameter minus the one before. Then come the [`Law`](crate::kernel::passes::Law) and its
/// numbers of parameters and constants.
macro_rules! distribution {
    (
        $(#[$doc:meta])*
        pub struct $name:ident;

        $(#[$new_doc:meta])*
        pub fn new($($parameter:ident: $rule:ident),+) $(, span($($span:ident),+))?
            -> $law:ident<$n:literal, $k:literal>;
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<F> {
            $($parameter: F,)+
            constants: [$crate::kernel::math::One<F>; $k],
        }

        const _: () = {
            use $crate::cells::{Blank, Cells};
            use $crate::distributions::shared::{Declared, Distribution, Each, Rules, Shortcut};
            use $crate::error::{Error, Requirement};
            use $crate::float::Float;
            use $crate::generator::Generator;
            use $crate::kernel::compiled;
            use $crate::kernel::math::One;
            use $crate::kernel::passes::packs::{self, Pass};
            use $crate::kernel::passes::tiles::{self, Tiled};
            use $crate::kernel::passes::{Law, Method, single};
            use $crate::kernel::sequences::{Places, Sequences, Source};
            use $crate::parameter::Parameter;

            type By = <$law as Law<$n, $k>>::Method;

            impl<F: Float> $name<F> {
                $(#[$new_doc])*
                #[inline]
                pub fn new($($parameter: F),+) -> Result<Self, Error> {
                    Self::RULES.check([$($parameter),+])?;
                    Ok(Self::unchecked([$($parameter),+]))
                }

                $(
                    #[doc = concat!("The `", stringify!($parameter), "` that it was made with.")]
                    pub fn $parameter(&self) -> F {
                        self.$parameter
                    }
                )+

                /// The next value.
                #[inline]
                pub fn sample(&self, rng: &mut Generator) -> F {
                    let reader = rng.reader::<F>();
                    single::sample::<F, By, $k>(&self.constants, reader.sequences, reader.source)
                }

                /// Fills `out` with the next values.
                #[inline]
                pub fn fill(&self, rng: &mut Generator, out: &mut [F]) {
                    self.fill_blank(rng, out.into());
                }

                /// Fills `out` with the next values. Each parameter is a number, or a slice with one
                /// for each cell.
                ///
                /// # Errors
                /// As [`new`](Self::new), or if a slice is not as long as `out`.
                pub fn fill_each<'a>(
                    rng: &mut Generator,
                    $($parameter: impl Into<Parameter<'a, F>>,)+
                    out: &mut [F],
                ) -> Result<(), Error> {
                    let each = Each::<F, Self, _, $n>::new([$($parameter.into()),+], out.len())?;
                    each.fill_blank(rng, out.into());
                    Ok(())
                }
            }

            impl<F: Float> Distribution<F, $n> for $name<F> {
                const PLACES: Places = By::PLACES;

                #[inline]
                fn from_parameters([$($parameter),+]: [F; $n]) -> Result<Self, Error> {
                    Self::new($($parameter),+)
                }

                #[inline]
                fn sample(&self, rng: &mut Generator) -> F {
                    self.sample(rng)
                }
            }

            impl<F: Float> Declared<F, $n> for $name<F> {
                const RULES: Rules<$n> = Rules {
                    names: [$(stringify!($parameter)),+],
                    each: [$(Requirement::$rule),+],
                    span: &[$($(Requirement::$span),+)?],
                };

                #[inline]
                fn unchecked([$($parameter),+]: [F; $n]) -> Self {
                    Self { $($parameter,)+ constants: $law::constants([$(One($parameter)),+]) }
                }

                #[inline]
                fn fill_blank(&self, rng: &mut Generator, out: Blank<'_, F>) {
                    if const { By::SINGLY > 0 } && out.len() <= By::SINGLY {
                        return out.put_each(core::iter::repeat_with(|| self.sample(rng)));
                    }
                    let pass = compiled!(F, packs::with_constants::<_, By, $k> as Pass<F, [One<F>; $k]>);
                    By::fill(&self.constants, pass, rng, out);
                }

                #[inline]
                fn fill_tiles(
                    from: &mut Sequences<F>,
                    source: &Source,
                    out: Blank<'_, F>,
                    parameters: &mut impl Tiled<F, $n>,
                ) {
                    let pass = compiled!(F, packs::with_parameters::<_, $law, $n, $k> as packs::EachPass<F, $n>);
                    tiles::fill::<F, By, $k, $n>(from, source, out, parameters, |parameters, tile| {
                        pass(source.backend, parameters, tile)
                    });
                }
            }

            impl<F: PartialEq> PartialEq for $name<F> {
                fn eq(&self, other: &Self) -> bool {
                    $(self.$parameter == other.$parameter)&&+
                }
            }

            impl<F: core::fmt::Debug> core::fmt::Debug for $name<F> {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_struct(stringify!($name))
                        $(.field(stringify!($parameter), &self.$parameter))+
                        .finish()
                }
            }
        };
    };
}
pub(crate) use distribution;
