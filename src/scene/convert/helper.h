/* FBX and COLLADA are read by the program luseq-importer, so that a crash of assimp stays its own.
 * Private to this library and that program. */
#pragma once

#include "conversion.h"

/* It is called with the model's path, "required" or "optional" for its textures, and perhaps their
 * folder, and prints one GVariant: the error's domain, code and message, the warnings' kinds and
 * messages, and the .glb. The domain is empty if there is no error. */
#define LQ_IMPORTER_REPLY "((sis)a(us)ay)"

/* As lq_conversion_run. Blocks until the program ends. */
GBytes *lq_conversion_run_importer(LqConversion *conversion, GError **error);
