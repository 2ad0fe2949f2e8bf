/* What the JSON formats share. Safe on any thread. */
#pragma once

#include "conventions.h"
#include "json/json-reader.h"

/* NULL if it added an error. The root is an object. */
LqJsonDocument *lq_json_load(LqSource *source, const char *path, LqProblems *problems);

/* A number, which leaves `out` alone if the object lacks it. */
gboolean lq_json_read_optional(const LqJson *object, const char *name, double *out);

/* A camera-to-world matrix, into the view's pose. */
gboolean lq_json_read_pose(const LqJson *json, LqView *view);
/* The first `count` rows, a line each. */
void lq_json_put_rows(LqJsonWriter *writer, const char *name, const LqMatrixRows *rows,
                      guint count);

/* nerfstudio's "applied_transform" and "applied_scale". Reading leaves `change` alone, and
 * `is_recorded` too, where the object has neither. */
void lq_json_put_applied_transform(LqJsonWriter *writer, const LqSimilarity *change);
gboolean lq_json_read_applied_transform(const LqJson *object, LqSimilarity *change,
                                        gboolean *is_recorded);
/* From a dataset's own space, before any "applied_transform", to a trained model's. */
gboolean lq_dataparser_load(LqSource *source, const char *path, LqSimilarity *out,
                            LqProblems *problems);
