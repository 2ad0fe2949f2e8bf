/* The generators. Each file in this folder holds one, or a few that share code. */
#pragma once

#include "generator-context.h"

extern const LqGenerator lq_generator_bake, lq_generator_between, lq_generator_dolly_zoom,
    lq_generator_flight, lq_generator_orbit, lq_generator_route, lq_generator_shake,
    lq_generator_simplify, lq_generator_spiral, lq_generator_sweep, lq_generator_travel,
    lq_generator_views;
