package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.program.nginx.config.Check;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.PrivateKeys;
import java.util.Locale;
import java.util.Optional;

/** Opens the files of TLS, and fails in OpenSSL's words. It looks only for their PEM blocks, and whether a key is its certificate's. */
record Certificates(Context process) {
    void load(Check.KeyPair pair) {
        String noCertificate = Wording.of("cannot load certificate '%s': ", pair.certificate());
        Pem certificate = firstIn(pair.certificate(), Pem.CERTIFICATE, noCertificate)
                .orElseThrow(() -> new ConfigException(noCertificate + "PEM_read_bio_X509_AUX() failed"
                        + " (SSL: error:0480006C:PEM routines::no start line:Expecting: TRUSTED CERTIFICATE)"));
        String noKey = Wording.of("cannot load certificate key '%s': ", pair.key());
        Pem key = firstIn(pair.key(), "PRIVATE KEY", noKey)
                .orElseThrow(
                        () -> new ConfigException(
                                noKey + "PEM_read_bio_PrivateKey() failed"
                                        + " (SSL: error:1E08010C:DECODER routines::unsupported:No supported data to decode. Input type: PEM)"));
        Optional<Boolean> fits = PrivateKeys.belongsTo(key, certificate, process);
        if (fits.isEmpty()) {
            process.noteNotice(
                    "nginx: checking a certificate and its key is not simulated, unless both are RSA's or both an elliptic curve's");
        } else if (!fits.get()) {
            throw new ConfigException(Wording.of(
                    "SSL_CTX_use_PrivateKey('%s') failed (SSL: error:05800074:x509 certificate routines::key values mismatch)",
                    pair.key()));
        }
    }

    void open(Check.Opens file) {
        read(file.path(), Wording.of("%s('%s')", file.call(), file.path()));
    }

    private Optional<Pem> firstIn(String path, String type, String failure) {
        return Pem.blocks(read(path, failure + "BIO_new_file()").text(), process).stream()
                .filter(block -> block.type().endsWith(type))
                .findFirst();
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
