package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.program.nginx.config.Check;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import java.util.Locale;
import java.util.stream.Stream;

/** Opens the files of TLS, and fails in OpenSSL's words. It looks no deeper than their PEM blocks. */
record Certificates(Context process) {
    void load(Check.KeyPair pair) {
        String certificate = Wording.of("cannot load certificate '%s': ", pair.certificate());
        if (typesIn(pair.certificate(), certificate + "BIO_new_file()")
                .noneMatch(type -> type.endsWith(Pem.CERTIFICATE))) {
            throw new ConfigException(certificate + "PEM_read_bio_X509_AUX() failed"
                    + " (SSL: error:0480006C:PEM routines::no start line:Expecting: TRUSTED CERTIFICATE)");
        }
        String key = Wording.of("cannot load certificate key '%s': ", pair.key());
        if (typesIn(pair.key(), key + "BIO_new_file()").noneMatch(type -> type.endsWith("PRIVATE KEY"))) {
            throw new ConfigException(
                    key + "PEM_read_bio_PrivateKey() failed"
                            + " (SSL: error:1E08010C:DECODER routines::unsupported:No supported data to decode. Input type: PEM)");
        }
    }

    void open(Check.Opens file) {
        read(file.path(), Wording.of("%s('%s')", file.call(), file.path()));
    }

    private Stream<String> typesIn(String path, String call) {
        return Pem.blocks(read(path, call).text(), process).stream().map(Pem::type);
    }

    private Bytes read(String path, String call) {
        try {
            return process.files().isDirectory(path)
                    ? Bytes.EMPTY
                    : process.files().read(path);
        } catch (FileException failure) {
            Errno errno = Errno.of(failure);
            throw new ConfigException(String.format(
                    Locale.ROOT,
                    "%s failed (SSL: error:8%07X:system library::%s:calling fopen(%s, r) error:%s)",
                    call,
                    errno.number(),
                    errno.text(),
                    path,
                    errno.equals(Errno.NOT_FOUND)
                            ? "10000080:BIO routines::no such file"
                            : "10080002:BIO routines::system lib"));
        }
    }
}
