package dev.kubesim.service.upkeep;

import dev.kubesim.service.contract.BackupApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.database.DataDirectory;
import dev.kubesim.service.database.DatabaseFile;
import dev.kubesim.service.tenant.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.Resource;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class BackupController implements BackupApi {
    private final DatabaseFile database;
    private final DataDirectory directory;

    BackupController(DatabaseFile database, DataDirectory directory) {
        this.database = database;
        this.directory = directory;
    }

    @Override
    public Mono<Resource> backUp(ServerWebExchange exchange) {
        Caller.of(exchange).requireAdmin("take a backup");
        return Blocking.call(() -> take(exchange.getResponse().getHeaders()));
    }

    /** The file loses its name once it is open, so nothing is left behind, however the download ends. */
    private synchronized Resource take(HttpHeaders headers) throws IOException {
        Path file = directory.privateFile("backup-in-progress.zip");
        try {
            database.backUp(file);
            headers.setContentType(MediaType.APPLICATION_OCTET_STREAM);
            headers.setContentLength(Files.size(file));
            headers.setContentDisposition(ContentDisposition.attachment()
                    .filename("kubesim-backup.zip")
                    .build());
            return new InputStreamResource(Files.newInputStream(file));
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
