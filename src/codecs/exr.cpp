/* OpenEXR's C++ library, because its C core cannot decode the DWA compression of many panoramas. */
#include "codecs.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfXdr.h>
#include <memory>

namespace {

class MemoryStream : public Imf::IStream {
  public:
    MemoryStream(const guint8 *data, gsize size) : IStream("panorama"), data_(data), size_(size) {
    }

    bool read(char *out, int count) override {
        if (count < 0 || position_ > size_ || static_cast<gsize>(count) > size_ - position_)
            throw Iex::InputExc(_("The file is cut short."));
        memcpy(out, data_ + position_, count);
        position_ += count;
        return position_ < size_;
    }

    uint64_t tellg() override {
        return position_;
    }

    void seekg(uint64_t position) override {
        position_ = position;
    }

  private:
    const guint8 *data_;
    gsize size_;
    uint64_t position_ = 0;
};

/* Opening a file allocates by its size, so the header is read by itself first. */
Imf::Header read_header(MemoryStream &stream) {
    int magic = 0, version = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, magic);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    Imf::Header header;
    header.readFrom(stream, version);
    stream.seekg(0);
    return header;
}

float *decode(MemoryStream &stream, guint max_width, guint *width, guint *height, GError **error) {
    Imf::Header header = read_header(stream);
    Imath::Box2i window = header.dataWindow();
    gint64 columns = gint64{window.max.x} - window.min.x + 1;
    gint64 rows = gint64{window.max.y} - window.min.y + 1;
    if (!lq_panorama_check_size(columns, rows, max_width, error))
        return nullptr;
    std::unique_ptr<float, void (*)(gpointer)> rgb(g_new0(float, columns *rows * 3), g_free);
    Imf::FrameBuffer buffer;
    float *first = rgb.get();
    for (const char *channel : {"R", "G", "B"}) {
        if (!header.channels().findChannel(channel)) {
            lq_fail(error, LQ_ERROR_UNSUPPORTED, _("the image has no %s channel"), channel);
            return nullptr;
        }
        buffer.insert(channel, Imf::Slice::Make(Imf::FLOAT, first++, window, 3 * sizeof(float)));
    }
    Imf::InputFile file(stream, 0);
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
    *width = static_cast<guint>(columns);
    *height = static_cast<guint>(rows);
    return rgb.release();
}

} // namespace

float *lq_exr_panorama_decode(const guint8 *data, gsize size, guint max_width, guint *width,
                              guint *height, GError **error) {
    try {
        MemoryStream stream(data, size);
        return decode(stream, max_width, width, height, error);
    } catch (const std::exception &exception) {
        lq_fail(error, LQ_ERROR_INVALID, "%s", exception.what());
        return nullptr;
    }
}
