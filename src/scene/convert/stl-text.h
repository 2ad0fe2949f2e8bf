/* The text form of STL. Private to this library; it runs on its conversion's thread. */
#pragma once

#include "conversion.h"
#include "text.h"

gboolean lq_stl_text_begins(LqText text);
/* Checks it, notes its origin, and appends it to `copy` in the one spelling that assimp reads. */
gboolean lq_stl_text_prepare(LqConversion *conversion, LqText text, GString *copy, GError **error);
