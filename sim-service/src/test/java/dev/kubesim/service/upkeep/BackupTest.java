package dev.kubesim.service.upkeep;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.database.DatabaseFile;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BackupTest {
    @Test
    void aBackupOfABusyServiceHoldsAllThatWasAnsweredBeforeIt(@TempDir Path restored) throws IOException {
        String token = TestService.admin()
                .post("/tenants", JsonObject.of("name", TestService.uniqueName()))
                .expect(201)
                .string("token");
        TestLab quiet = TestLab.create(TestService.admin().as(token), TestLab.request("quiet"));
        TestLab busy = TestLab.create(quiet.client(), TestLab.request("busy"));
        quiet.run("kubectl create deployment web --image=nginx:1.27; sleep 10");
        busy.run("echo line >> lines");
        TestService.bean(DatabaseFile.class).compact();

        CompletableFuture<Client.Reply> backup = TestService.admin().sendAsync("GET", "/backup", "");
        while (!backup.isDone()) {
            busy.run("echo line >> lines");
        }
        backup.join().expect(200);
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(backup.join().body().toArray()))) {
            Files.copy(zip, restored.resolve(requireNonNull(zip.getNextEntry()).getName()));
        }

        try (Replica service = new Replica(restored)) {
            Client instructor = service.admin().as(token);
            assertThat(new TestLab(instructor, "quiet").digest()).isEqualTo(quiet.digest());
            assertThat(busy.run("cat lines")).startsWith(new TestLab(instructor, "busy").run("grep line lines"));
        }
    }
}
