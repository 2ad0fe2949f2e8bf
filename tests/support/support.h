/* What tests of every room share. Each function aborts the test where it cannot do its job. */
#pragma once

#include "base/problems.h"
#include "base/source.h"
#include "math/vec.h"

/* A folder that is removed, with all that it holds, at the end of its scope. */
typedef struct {
    char *path;
} LqTestFolder;

LqTestFolder lq_test_folder_new(void);
void lq_test_folder_clear(LqTestFolder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqTestFolder, lq_test_folder_clear)

/* Writes a file, with the folders above it, and returns its path for the caller to free. */
char *lq_test_folder_write(const LqTestFolder *folder, const char *name, const char *text);

/* The whole of a file, or NULL where there is none. The caller frees it. */
char *lq_test_folder_read(const LqTestFolder *folder, const char *name);
gboolean lq_test_folder_has(const LqTestFolder *folder, const char *name);

/* The Vulkan device to test: LUSEQ_TEST_VULKAN, or else lavapipe. */
const char *lq_test_get_vulkan_device(void);

/* JSON reads better in C with ' for ". Returns the real text, for the caller to free. */
char *lq_test_json(const char *format, ...) G_GNUC_PRINTF(1, 2);

void lq_assert_vec3(LqVec3 actual, LqVec3 expected, double tolerance);
/* Compares rotations, so q equals -q. */
void lq_assert_rotation(LqQuat actual, LqQuat expected, double radians);
void lq_assert_no_problems(const LqProblems *problems);
/* Some problem of that kind mentions `words` in its printed form. */
void lq_assert_problem(const LqProblems *problems, LqProblemKind kind, const char *words);
