#include "outside-exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

void *read_exr_channel(const char *path, const char *name, int width, int height) {
    Imf::InputFile file(path, 0);
    g_assert_true(file.header().dataWindow() == Imath::Box2i({0, 0}, {width - 1, height - 1}));
    char *samples = g_new(char, gsize(4) * width * height);
    Imf::FrameBuffer buffer;
    buffer.insert(name,
                  Imf::Slice(file.header().channels()[name].type, samples, 4, gsize(4) * width));
    file.setFrameBuffer(buffer);
    file.readPixels(0, height - 1);
    return samples;
}
