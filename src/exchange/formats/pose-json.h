/* What the JSON formats share. Safe on any thread. */
#pragma once

#include "import/trajectory.h"
#include "json/json-reader.h"

/* Reads a JSON file of poses. Calls `read_root`, which may be NULL, and then `read_pose` for each
 * element of the array `list`. It also reads the applied transform. */
typedef gboolean (*LqJsonFunc)(LqTrajectory *trajectory, const LqJson *json, gpointer data);
gboolean lq_trajectory_read_json(LqTrajectory *trajectory, const char *list, LqJsonFunc read_root,
                                 LqJsonFunc read_pose, gpointer data);

/* Reads a number, or leaves `out` unchanged if the member is absent. */
gboolean lq_json_read_optional(const LqJson *object, const char *name, double *out);

/* Reads a camera-to-world matrix into the view's pose. */
gboolean lq_json_read_pose(const LqJson *json, LqView *view);
/* The first `count` rows, a line each. */
void lq_json_put_rows(LqJsonWriter *writer, const char *name, const LqMatrixRows *rows,
                      guint count);

/* Writes nerfstudio's "applied_transform" and "applied_scale". */
void lq_json_put_applied_transform(LqJsonWriter *writer, const LqSimilarity *applied);

/* From a dataset's space, before any "applied_transform", to a trained model's. */
gboolean lq_dataparser_load(LqSource *source, const char *path, LqSimilarity *out,
                            LqProblems *problems);
