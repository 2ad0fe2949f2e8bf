/* Ticks, ratios, frame counts and timecode. */
#include "fixture.h"

static const LqRatio ntsc = {30000, 1001};

static void test_rates(void) {
    const struct {
        const char *text, *means;
    } rates[] = {{"24", "24/1"},           {"48/2", "24/1"},         {"12.5", "25/2"},
                 {"29.97", "30000/1001"},  {"23.976", "24000/1001"}, {"59.94", "60000/1001"},
                 {"119.88", "120000/1001"}};
    LqRatio rate;
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_assert_true(lq_rate_parse(rates[i].text, &rate));
        g_assert_cmpstr(lq_ratio_format(rate).text, ==, rates[i].means);
    }
    const char *refused[] = {"",    "0",    "-24",    "24/0",
                             "24/", "fast", "24 fps", "18446744073709551616"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(lq_rate_parse(refused[i], &rate));
    /* As a speed it is the plain decimal. */
    g_assert_true(lq_ratio_parse("29.97", &rate));
    g_assert_cmpstr(lq_ratio_format(rate).text, ==, "2997/100");
}

static guint64 count_frames(guint64 ticks_per_second, LqRatio rate, LqTick end) {
    guint64 count = 0;
    g_assert_true(lq_clock_count_frames_before(&(LqClock){0, ticks_per_second, rate},
                                               lq_time_from_tick(end), &count));
    return count;
}

static void test_frame_counts(void) {
    g_assert_cmpuint(count_frames(24, (LqRatio){24, 1}, 96), ==, 96);
    /* 4.1 * 30 and 4.6 * 25 fall short of whole numbers in binary64. */
    g_assert_cmpuint(count_frames(10, (LqRatio){30, 1}, 41), ==, 123);
    g_assert_cmpuint(count_frames(10, (LqRatio){25, 1}, 46), ==, 115);
    g_assert_cmpuint(count_frames(1, ntsc, 10), ==, 300);
    g_assert_cmpuint(count_frames(1, ntsc, 2), ==, 60);
}

static void test_frame_ranges(void) {
    LqFrameRange frames;
    g_assert_true(lq_frame_range_parse("1001:1076", &frames, NULL));
    g_assert_cmpuint(lq_frame_range_count(frames), ==, 75);
    g_assert_cmpuint(lq_frame_range_get_last(frames), ==, 1075);
    g_assert_true(lq_frame_range_parse("0:10:3", &frames, NULL));
    g_assert_cmpuint(lq_frame_range_count(frames), ==, 4);
    g_assert_cmpuint(lq_frame_range_get_last(frames), ==, 9);
    const char *refused[] = {"5:5", "6:5", "0:10:0", "7", "-1:4", "a:b", "0:1:1:1"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(lq_frame_range_parse(refused[i], &frames, NULL));
}

static void test_frame_times(void) {
    LqClock clock = {0, 24, ntsc};
    LqTime time;
    g_assert_true(lq_clock_get_time(&clock, 1, &time));
    g_assert_cmpstr(lq_time_format(time).text, ==, "1001/1250");
    g_assert_true(lq_clock_get_time(&clock, 30000, &time));
    g_assert_cmpstr(lq_time_format_seconds(time, 24).text, ==, "1001/1");
    g_assert_true(lq_clock_get_time(&(LqClock){0, 24, {24000, 1001}}, 1440, &time));
    g_assert_cmpstr(lq_time_format_seconds(time, 24).text, ==, "3003/50");
}

static void test_default_timebase_holds_common_rates(void) {
    const LqRatio rates[] = {{24, 1}, {25, 1},       {30, 1},       {48, 1},
                             {50, 1}, {60, 1},       {120, 1},      {24000, 1001},
                             ntsc,    {60000, 1001}, {120000, 1001}};
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        LqRatio period;
        g_assert_true(
            lq_clock_get_period(&(LqClock){0, LQ_DEFAULT_TICKS_PER_SECOND, rates[i]}, &period));
        g_assert_cmpuint(period.den, ==, 1);
    }
}

static void test_overflow_is_refused(void) {
    LqClock clock = {G_MAXUINT64 - 10, 24, {24, 1}};
    LqTime time;
    g_assert_true(lq_clock_get_time(&clock, 10, &time));
    g_assert_cmpuint(time.whole, ==, G_MAXUINT64);
    g_assert_false(lq_clock_get_time(&clock, 11, &time));
    g_assert_cmpuint(time.whole, ==, G_MAXUINT64);
    LqRatio product;
    g_assert_false(lq_ratio_multiply((LqRatio){G_MAXUINT64, 1}, (LqRatio){2, 1}, &product));
    g_assert_true(
        lq_ratio_multiply((LqRatio){G_MAXUINT64, 2}, (LqRatio){2, G_MAXUINT64}, &product));
    g_assert_cmpstr(lq_ratio_format(product).text, ==, "1/1");
    g_assert_false(lq_time_subtract((LqTime){3, 1, 3}, (LqTime){3, 1, 2}, &time));
}

/* Against 128-bit arithmetic, done the long way. */
static void test_random_frame_times(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        guint64 frame = g_rand_int(random) >> 8, found = 0;
        LqClock clock = {(LqTick)g_rand_int(random) << 30, g_rand_int_range(random, 1, 1 << 30),
                         lq_ratio_new(g_rand_int_range(random, 1000, 120001),
                                      g_rand_int_range(random, 1, 1002))};
        unsigned __int128 parts =
            (unsigned __int128)frame * clock.ticks_per_second * clock.rate.den;
        LqTime time;
        g_assert_true(lq_clock_get_time(&clock, frame, &time));
        g_assert_cmpuint(time.whole, ==, clock.origin + (guint64)(parts / clock.rate.num));
        g_assert_cmpuint(time.num * clock.rate.num, ==,
                         (guint64)(parts % clock.rate.num) * time.den);
        g_assert_true(lq_clock_find_frame(&clock, time, &found));
        g_assert_cmpuint(found, ==, frame);
    }
}

static void test_timecode_labels(void) {
    g_assert_cmpstr(lq_timecode_format(1799, ntsc, TRUE).text, ==, "00:00:59;29");
    g_assert_cmpstr(lq_timecode_format(1800, ntsc, TRUE).text, ==, "00:01:00;02");
    g_assert_cmpstr(lq_timecode_format(17982, ntsc, TRUE).text, ==, "00:10:00;00");
    g_assert_cmpstr(lq_timecode_format(107892, ntsc, TRUE).text, ==, "01:00:00;00");
    g_assert_cmpstr(lq_timecode_format(1800, ntsc, FALSE).text, ==, "00:01:00:00");
    g_assert_cmpstr(lq_timecode_format(1440, (LqRatio){24000, 1001}, TRUE).text, ==, "00:01:00:00");
    g_assert_cmpstr(lq_timecode_format(3600, (LqRatio){60000, 1001}, TRUE).text, ==, "00:01:00;04");
    const char *refused[] = {"00:01:00;00", "00:01:00;01", "00:00:00:30", "00:00:60:00", "noon"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(lq_timecode_parse(refused[i], ntsc, &(guint64){0}, NULL));
}

static void test_timecode_reads_back(void) {
    for (guint64 frame = 0; frame < 40000; frame++) {
        guint64 found = 0;
        g_assert_true(
            lq_timecode_parse(lq_timecode_format(frame, ntsc, TRUE).text, ntsc, &found, NULL));
        g_assert_cmpuint(found, ==, frame);
    }
}

void add_time_tests(void) {
    g_test_add_func("/time/rates", test_rates);
    g_test_add_func("/time/frame-counts", test_frame_counts);
    g_test_add_func("/time/frame-ranges", test_frame_ranges);
    g_test_add_func("/time/frame-times", test_frame_times);
    g_test_add_func("/time/default-timebase", test_default_timebase_holds_common_rates);
    g_test_add_func("/time/overflow", test_overflow_is_refused);
    g_test_add_func("/time/random-frames", test_random_frame_times);
    g_test_add_func("/time/timecode-labels", test_timecode_labels);
    g_test_add_func("/time/timecode-reads-back", test_timecode_reads_back);
}
