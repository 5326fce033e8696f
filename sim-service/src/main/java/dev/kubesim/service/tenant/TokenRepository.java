package dev.kubesim.service.tenant;

import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface TokenRepository extends CrudRepository<TokenRow, String> {
    Optional<TokenRow> findByTenantAndId(String tenant, String id);

    List<TokenRow> findByTenantAndSubjectAndClassName(String tenant, String subject, String className);

    List<TokenRow> findByTenantAndClassName(String tenant, String className);

    /** A filter that is "" lets all through. */
    @Query("""
            SELECT token FROM TokenRow token WHERE token.tenant = ?1 AND token.id > ?2
            AND (?3 = '' OR token.subject = ?3) AND (?4 = '' OR token.className = ?4) ORDER BY token.id""")
    List<TokenRow> list(String tenant, String after, String subject, String className, Limit limit);
}
