/* The meshes of a World file's shapes. Private to this library; safe on any thread. */
#pragma once

#include "mesh.h"
#include "world/world-file.h"

/* Its arrays last as long as the process. The caller sets the material. */
LqPrimitive lq_basic_shape_get_primitive(LqBasicShape shape);
