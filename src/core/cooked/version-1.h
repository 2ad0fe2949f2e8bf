/* Version 1 of the cooked asset had no tags: a record was these fields, in this order. A field that
 * a form has gained since then is not listed, and so is read as its default. */
#pragma once

#include "record/record.h"

extern const LqLayout lq_world_layout_1[], lq_sequence_layout_1[];
