#include "time/ticks.h"

#include "math/uint128.h"

#include <string.h>

static gboolean reduce(LqUint128 num, LqUint128 den, LqRatio *out) {
    g_assert(den != 0);
    LqUint128 common = lq_uint128_gcd(num, den);
    num /= common;
    den /= common;
    if (num > G_MAXUINT64 || den > G_MAXUINT64)
        return FALSE;
    *out = (LqRatio){(guint64)num, (guint64)den};
    return TRUE;
}

LqRatio lq_ratio_new(guint64 num, guint64 den) {
    LqRatio ratio = {0, 1};
    reduce(num, den, &ratio);
    return ratio;
}

gboolean lq_ratio_multiply(LqRatio a, LqRatio b, LqRatio *out) {
    return reduce((LqUint128)a.num * b.num, (LqUint128)a.den * b.den, out);
}

/* Appends the digits at `*text` to `*number`, and returns ten to their count: 1 for none, and 0
 * for too many. */
static LqUint128 read_digits(const char **text, LqUint128 *number) {
    LqUint128 power = 1;
    for (; g_ascii_isdigit(**text); ++*text) {
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, (guint)(**text - '0'), number) ||
            __builtin_mul_overflow(power, 10, &power))
            return 0;
    }
    return power;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

gboolean lq_ratio_parse(const char *text, LqRatio *out) {
    LqUint128 num = 0, den = 1;
    text = skip_spaces(text);
    if (read_digits(&text, &num) <= 1)
        return FALSE;
    if (*text == '.') {
        text++;
        den = read_digits(&text, &num);
    } else if (*skip_spaces(text) == '/') {
        text = skip_spaces(skip_spaces(text) + 1);
        den = 0;
        if (read_digits(&text, &den) == 0)
            return FALSE;
    }
    return *skip_spaces(text) == '\0' && den != 0 && reduce(num, den, out);
}

gboolean lq_rate_parse(const char *text, LqRatio *out) {
    static const struct {
        LqRatio typed;
        guint64 thousands;
    } ntsc[] = {{{2997, 125}, 24}, {{2997, 100}, 30}, {{2997, 50}, 60}, {{2997, 25}, 120}};
    LqRatio rate;
    if (!lq_ratio_parse(text, &rate) || rate.num == 0)
        return FALSE;
    /* Written as a fraction, 2997/100 means just that. */
    for (gsize i = 0; i < G_N_ELEMENTS(ntsc) && !strchr(text, '/'); i++)
        if (rate.num == ntsc[i].typed.num && rate.den == ntsc[i].typed.den)
            rate = (LqRatio){ntsc[i].thousands * 1000, 1001};
    *out = rate;
    return TRUE;
}

gboolean lq_speed_parse(const char *text, LqRatio *out) {
    g_autofree char *number = g_strstrip(g_strdelimit(g_strdup(text), ",", '.'));
    gboolean is_percentage = g_str_has_suffix(number, "%");
    LqRatio speed;
    if (is_percentage)
        number[strlen(number) - 1] = '\0';
    return lq_ratio_parse(number, &speed) && speed.num > 0 &&
           lq_ratio_multiply(speed, (LqRatio){1, is_percentage ? 100 : 1}, out);
}

static char *put_digits(char *next, LqUint128 number) {
    if (number >= 10)
        next = put_digits(next, number / 10);
    *next = (char)('0' + (int)(number % 10));
    return next + 1;
}

static LqShortText format_fraction(LqUint128 num, LqUint128 den) {
    g_assert(den != 0);
    LqShortText out = {0};
    LqUint128 common = lq_uint128_gcd(num, den);
    char *slash = put_digits(out.text, num / common);
    *slash = '/';
    put_digits(slash + 1, den / common);
    return out;
}

LqShortText lq_ratio_format(LqRatio ratio) {
    return format_fraction(ratio.num, ratio.den);
}

LqShortText lq_ratio_show(LqRatio ratio) {
    LqShortText shown = lq_ratio_format(ratio);
    if (ratio.den == 1)
        shown.text[strcspn(shown.text, "/")] = '\0';
    return shown;
}

int lq_time_compare(LqTime a, LqTime b) {
    if (a.whole != b.whole)
        return a.whole < b.whole ? -1 : 1;
    LqUint128 left = (LqUint128)a.num * b.den, right = (LqUint128)b.num * a.den;
    return (left > right) - (left < right);
}

gboolean lq_time_add_ticks(LqTime time, LqTick ticks, LqTime *out) {
    if (!g_uint64_checked_add(&time.whole, time.whole, ticks))
        return FALSE;
    *out = time;
    return TRUE;
}

gboolean lq_time_add(LqTime a, LqTime b, LqTime *out) {
    LqUint128 den = (LqUint128)a.den * b.den, num;
    LqRatio fraction;
    if (__builtin_add_overflow((LqUint128)a.num * b.den, (LqUint128)b.num * a.den, &num) ||
        !reduce(num % den, den, &fraction) || !g_uint64_checked_add(&a.whole, a.whole, b.whole))
        return FALSE;
    return lq_time_add_ticks((LqTime){a.whole, fraction.num, fraction.den}, num >= den, out);
}

gboolean lq_time_subtract(LqTime a, LqTime b, LqTime *out) {
    LqUint128 den = (LqUint128)a.den * b.den, left = (LqUint128)a.num * b.den,
              right = (LqUint128)b.num * a.den;
    LqRatio fraction;
    if (lq_time_compare(a, b) < 0 ||
        !reduce(left >= right ? left - right : den - (right - left), den, &fraction))
        return FALSE;
    *out = (LqTime){a.whole - b.whole - (left < right), fraction.num, fraction.den};
    return TRUE;
}

gboolean lq_time_scale(LqTime time, LqRatio factor, LqTime *out) {
    /* The two parts are scaled apart, so that a late time overflows only if the result does. */
    LqUint128 wholes = (LqUint128)time.whole * factor.num;
    LqUint128 den = (LqUint128)time.den * factor.den, num, whole;
    LqRatio fraction;
    if (__builtin_add_overflow(wholes % factor.den * time.den, (LqUint128)time.num * factor.num,
                               &num) ||
        __builtin_add_overflow(wholes / factor.den, num / den, &whole) || whole > G_MAXUINT64 ||
        !reduce(num % den, den, &fraction))
        return FALSE;
    *out = (LqTime){(LqTick)whole, fraction.num, fraction.den};
    return TRUE;
}

gboolean lq_time_map(LqTime time, LqTime from, LqTime to, LqRatio factor, LqTime *out) {
    gboolean is_later = lq_time_compare(time, from) >= 0;
    LqTime gap;
    return lq_time_subtract(is_later ? time : from, is_later ? from : time, &gap) &&
           lq_time_scale(gap, factor, &gap) &&
           (is_later ? lq_time_add(to, gap, out) : lq_time_subtract(to, gap, out));
}

gboolean lq_time_divide(LqTime a, LqTime b, LqRatio *out) {
    LqRatio first, second;
    return reduce((LqUint128)a.whole * a.den + a.num, a.den, &first) &&
           reduce(b.den, (LqUint128)b.whole * b.den + b.num, &second) &&
           lq_ratio_multiply(first, second, out);
}

void lq_time_span_include(LqTimeSpan *span, LqTime time) {
    if (lq_time_compare(time, span->start) < 0)
        span->start = time;
    if (lq_time_compare(time, span->end) > 0)
        span->end = time;
}

double lq_time_since(LqTime time, LqTick origin) {
    double wholes =
        time.whole >= origin ? (double)(time.whole - origin) : -(double)(origin - time.whole);
    return time.num == 0 ? wholes : wholes + (double)time.num / (double)time.den;
}

double lq_range_get_progress(LqRange range, LqTime time) {
    double den = (double)time.den;
    return ((double)(time.whole - range.start) * den + (double)time.num) /
           ((double)(range.end - range.start) * den);
}

LqShortText lq_time_format(LqTime time) {
    return lq_time_format_seconds(time, 1);
}

LqShortText lq_time_format_seconds(LqTime time, guint64 ticks_per_second) {
    return format_fraction((LqUint128)time.whole * time.den + time.num,
                           (LqUint128)time.den * ticks_per_second);
}

int lq_compare_ticks(const void *a, const void *b) {
    LqTick first = *(const LqTick *)a, second = *(const LqTick *)b;
    return (first > second) - (first < second);
}
