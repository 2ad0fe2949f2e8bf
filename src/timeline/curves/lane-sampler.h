/* Samples any lane with the evaluator that plays it. Needs no display. */
#pragma once

#include "dope-sheet/rows.h"

/* Owns its plan, and borrows the rest from the plan that it was made from. */
typedef struct {
    LqPlan *plan;
    const char *track;
    LqProperty property;
    LqKeys keys;
} LqLaneSampler;

LqLaneSampler lq_lane_sampler_new(const LqPlan *plan, const LqLane *lane);
void lq_lane_sampler_clear(LqLaneSampler *sampler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqLaneSampler, lq_lane_sampler_clear)

/* These return FALSE for a lane that is empty or has errors. */
gboolean lq_lane_sampler_get_value(const LqLaneSampler *sampler, LqTime time, LqValue *out);
/* At the key on `tick`, automatic ones too. */
gboolean lq_lane_sampler_get_slopes(const LqLaneSampler *sampler, LqTick tick, LqValue *in,
                                    LqValue *out);

/* Gives keys that kind of tangents, starting from the slopes that they have now in `plan`. */
LqSequence *lq_edit_set_tangents(const LqSequence *sequence, const LqPlan *plan, LqKeyRefs keys,
                                 LqTangents tangents, LqProblems *problems);

/* A slope in lq_value_to_display's units, per second. */
void lq_slope_to_display(const LqValue *value, const LqValue *slope, LqUnit unit, double shown[3]);
LqValue lq_slope_with_display(const LqValue *value, const LqValue *slope, LqUnit unit, guint index,
                              double shown);
