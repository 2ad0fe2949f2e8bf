/* The one place where binary64 becomes the shaders' floats. A position must have had the camera's,
 * or the light's, subtracted first. */
#pragma once

#include "camera/camera.h"
#include "shaders/interface.h"

static inline LqGlslVec4 lq_glsl_vec4(double x, double y, double z, double w) {
    return (LqGlslVec4){(float)x, (float)y, (float)z, (float)w};
}

static inline LqGlslVec4 lq_glsl_vec4_from_vec3(LqVec3 v, double w) {
    return lq_glsl_vec4(v.x, v.y, v.z, w);
}

static inline LqGlslVec4 lq_glsl_vec4_from_plane(LqPlane row) {
    return lq_glsl_vec4_from_vec3(row.axis, row.offset);
}
