/* A folder with a small World and sequences over it, and ways to read what commands make there. */
#pragma once

#include "call.h"
#include "project.h"

/* At (1, 2, 3), with the rows (0 0 1) (1 0 0) (0 1 0), and a focal length of 500 px at 640x480. No
 * flip of its axes is symmetric, so it shows a missing inverse. It sees the marker at (420, 440).
 */
#define GOLDEN_FOV "0.8950399503143398"
#define GOLDEN                                                                                     \
    "'translation': [1, 2, 3], 'rotation': [0.5, 0.5, 0.5, 0.5], 'lens.fov_y': " GOLDEN_FOV

/* Has golden.json, of one frame; tour.json, of 12 frames that move, roll and zoom; and blank.json.
 */
LqTestFolder fixture_new(void);
/* A sequence of so many frames, a tick each, whose one camera has that base. ' stands for ". */
void fixture_write_sequence(const LqTestFolder *folder, const char *name, guint frames,
                            const char *base, const char *members);
void fixture_write(const LqTestFolder *folder, const char *name, const char *text);
LqView fixture_get_view(const LqTestFolder *folder, const char *sequence, guint64 frame);

/* Every number in the text, in order, but for those in comments. The caller releases the array. */
GArray *list_numbers(const char *text);
/* The file, or what a JSONPath finds in it, has these numbers. Numbers `flipped` to `flipped + 3`
 * are a quaternion, and may all be negated; -1 is none. */
void assert_numbers(const LqTestFolder *folder, const char *name, const char *path,
                    const char *expected, int flipped);
/* Both sequences have the same view on each of so many frames. */
void assert_same_views(const LqTestFolder *folder, const char *a, const char *b, guint frames,
                       gboolean with_lens);

void add_export_tests(void);
void add_import_tests(void);
void add_colmap_import_tests(void);
void add_published_poses_tests(void);
void add_replacing_tests(void);
