#include "eval/path/rail.h"

double lq_rail_get_alpha(const LqPlanRail *rail, LqTime time) {
    return lq_range_get_progress(rail->rail->range, lq_range_clamp(rail->rail->range, time));
}

double lq_rail_get_distance(const LqPlanRail *rail, LqTime time) {
    double alpha = lq_rail_get_alpha(rail, time);
    double distance = alpha < 1 ? lq_lerp(rail->from, rail->to, alpha) : rail->to;
    if (rail->distance.count > 0)
        lq_curve_sample(&rail->distance, lq_range_clamp(rail->rail->range, time), &distance);
    return distance;
}

LqValue lq_rail_get_value(const LqPlanRail *rail, LqChannel channel, double distance, LqTime time) {
    if (channel == LQ_CHANNEL_TRANSLATION)
        return lq_value_from_vec3(lq_measured_path_get_position(rail->measured, distance));
    double roll = rail->rail->roll;
    if (rail->roll.count > 0)
        lq_curve_sample(&rail->roll, lq_range_clamp(rail->rail->range, time), &roll);
    return lq_value_from_quat(lq_quat_roll_and_turn(
        lq_measured_path_get_rotation(rail->measured, distance, rail->rail->up), roll,
        rail->rail->heading));
}
