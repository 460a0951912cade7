// The part of fmt that is not in its callers, compiled once.
//
// Distributions ship that part only as a shared library, which the core must not bring into an application.
// With FMT_HEADER_ONLY, every source file would compile it again, which takes seconds for each.
#include <fmt/format-inl.h>

// fmt's headers expect its library to have these instances.
FMT_BEGIN_NAMESPACE
namespace detail {

template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
#if FMT_VERSION >= 100000 && FMT_VERSION < 110100
template void vformat_to(buffer<char>&, string_view, vformat_args<>::type, locale_ref);
#endif

// fmt 12 has moved this class out of `detail`.
using LocaleRef = locale_ref;

}  // namespace detail

template std::locale detail::LocaleRef::get<std::locale>() const;
FMT_END_NAMESPACE
