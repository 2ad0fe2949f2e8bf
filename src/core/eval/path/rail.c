#include "eval/path/rail.h"

static LqTime clamp_time(const LqPlanRail *rail, LqTime time) {
    LqRange range = rail->rail->range;
    if (lq_range_contains(range, time))
        return time;
    return lq_time_from_tick(time.whole < range.start ? range.start : range.end);
}

double lq_rail_get_alpha(const LqPlanRail *rail, LqTime time) {
    return lq_range_get_progress(rail->rail->range, clamp_time(rail, time));
}

double lq_rail_get_distance(const LqPlanRail *rail, LqTime time) {
    double alpha = lq_rail_get_alpha(rail, time);
    double distance = alpha < 1 ? lq_lerp(rail->from, rail->to, alpha) : rail->to;
    if (rail->distance.count > 0)
        lq_curve_sample(&rail->distance, clamp_time(rail, time), &distance);
    return distance;
}

LqValue lq_rail_get_value(const LqPlanRail *rail, LqChannel channel, double distance, LqTime time) {
    if (channel == LQ_CHANNEL_TRANSLATION)
        return lq_value_from_vec3(lq_measured_path_get_position(rail->measured, distance));
    double roll = rail->rail->roll;
    if (rail->roll.count > 0)
        lq_curve_sample(&rail->roll, clamp_time(rail, time), &roll);
    return lq_value_from_quat(lq_quat_roll_and_turn(
        lq_measured_path_get_rotation(rail->measured, distance, rail->rail->up), roll,
        rail->rail->heading));
}
