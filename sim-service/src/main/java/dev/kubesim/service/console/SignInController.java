package dev.kubesim.service.console;

import com.google.common.base.Strings;
import dev.kubesim.service.contract.Role;
import dev.kubesim.service.contract.Token;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Tenants;
import dev.kubesim.service.tenant.Tokens;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Trades the sign-in file's code for an instructor's token. It is outside the API, where every call needs a token already. */
@RestController
class SignInController {
    private static final Duration TOKEN_LIFETIME = Duration.ofDays(30);

    private final SignInFile file;
    private final Tokens tokens;

    record SignIn(@Nullable String code) {}

    SignInController(SignInFile file, Tokens tokens) {
        this.file = file;
        this.tokens = tokens;
    }

    @PostMapping("/sign-in")
    Mono<Token> signIn(@RequestBody SignIn request) {
        return Blocking.call(() -> {
            if (!file.redeem(Strings.nullToEmpty(request.code()))) {
                throw Problem.unauthorized("this sign-in link has been used; open the file that the log names again");
            }
            return tokens.issue(Tenants.DEFAULT, Role.INSTRUCTOR, "instructor", TOKEN_LIFETIME.toSeconds());
        });
    }
}
