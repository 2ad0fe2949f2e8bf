/* What the JSON formats share. Safe on any thread. */
#pragma once

#include "import/trajectory.h"
#include "json/json-reader.h"

/* Reads a JSON file of poses. Calls `read_root`, which may be NULL, and then `read_pose` for each
 * element of the array `list`, or of the root if that is an array. It also reads the applied
 * transform. */
typedef gboolean (*LqJsonFunc)(LqTrajectory *trajectory, const LqJson *json, gpointer data);
gboolean lq_trajectory_read_json(LqTrajectory *trajectory, const char *list, LqJsonFunc read_root,
                                 LqJsonFunc read_pose, gpointer data);

/* Reads a number, or leaves `out` unchanged if the member is absent. */
gboolean lq_json_read_optional(const LqJson *object, const char *name, double *out);

/* Reads a camera-to-world matrix into the view's pose. */
gboolean lq_json_read_pose(const LqJson *json, LqView *view);
/* The same for rows that were read from `json` in another form. */
gboolean lq_json_set_pose(const LqJson *json, const LqMatrixRows *rows, LqView *view);
/* The member is optional. */
gboolean lq_json_read_image_name(LqTrajectory *trajectory, const LqJson *object, const char *member,
                                 LqImportPose *pose);
/* The first `count` rows, a line each. */
void lq_json_put_rows(LqJsonWriter *writer, const char *name, const LqMatrixRows *rows,
                      guint count);

/* Writes nerfstudio's "applied_transform" and "applied_scale". */
void lq_json_put_applied_transform(LqJsonWriter *writer, const LqSimilarity *applied);

/* From the World to a trained model's space. `up` is that of its dataset, before any
 * "applied_transform". */
gboolean lq_dataparser_load(LqSource *source, const char *path, LqUpAxis up, LqSimilarity *out,
                            LqProblems *problems);
