package dev.kubesim.engine.program.sprig;

import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Work;
import java.util.Arrays;
import java.util.Base64;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/** Sprig's hashes of passwords, and its AES. */
final class SecretFunctions {
    private static final int BCRYPT_COST = 10;
    private static final long NANOS_PER_BCRYPT = 50_000_000;
    private static final int LONGEST_PASSWORD = 72;
    private static final int BLOCK = 16;

    private SecretFunctions() {}

    static void addTo(FunctionTable table, SprigHost host) {
        table.add("bcrypt", "string", call -> bcrypt(call.string(0), host, call.budget()));
        table.add(
                "htpasswd",
                "string string",
                call -> call.string(0).contains(":")
                        ? "invalid username: " + call.string(0)
                        : call.string(0) + ":" + bcrypt(call.string(1), host, call.budget()));
        table.add("encryptAES", "string string", 40, call -> call.string(1).isEmpty() ? "" : encrypt(call, host));
        table.add("decryptAES", "string string", 40, call -> call.string(1).isEmpty() ? "" : decrypt(call));
        // Each call of its scrypt would take 32 MiB and most of a step.
        table.addUnsimulated("derivePassword");
    }

    private static String bcrypt(String password, SprigHost host, Work work) {
        byte[] bytes = RawText.encode(password);
        if (bytes.length > LONGEST_PASSWORD) {
            return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
        }
        work.charge(NANOS_PER_BCRYPT);
        return OpenBSDBCrypt.generate("2a", bytes, RandomFunctions.bytes(host.random(), BLOCK), BCRYPT_COST);
    }

    /** The result starts with the initial vector. */
    private static String encrypt(TemplateCall call, SprigHost host) {
        byte[] plain = RawText.encode(call.string(1));
        int padding = BLOCK - plain.length % BLOCK;
        byte[] blocks = Arrays.copyOf(RandomFunctions.bytes(host.random(), BLOCK), BLOCK + plain.length + padding);
        System.arraycopy(plain, 0, blocks, BLOCK, plain.length);
        Arrays.fill(blocks, blocks.length - padding, blocks.length, (byte) padding);
        return Base64.getEncoder().encodeToString(transform(true, blocks, call));
    }

    private static String decrypt(TemplateCall call) {
        byte[] blocks = EncodingFunctions.decodeBase64(call.string(1));
        if (blocks.length < 2 * BLOCK || blocks.length % BLOCK != 0) {
            throw new BadInputException("crypto/cipher: input not full blocks");
        }
        byte[] plain = transform(false, blocks, call);
        int size = plain.length - BLOCK - Byte.toUnsignedInt(plain[plain.length - 1]);
        if (size < 0) {
            throw new BadInputException("runtime error: slice bounds out of range [:" + size + "]");
        }
        return RawText.decode(Arrays.copyOfRange(plain, BLOCK, BLOCK + size));
    }

    private static byte[] transform(boolean encrypts, byte[] blocks, TemplateCall call) {
        call.budget().charge(5000);
        BlockCipher cipher = CBCBlockCipher.newInstance(AESEngine.newInstance());
        KeyParameter key = new KeyParameter(Arrays.copyOf(RawText.encode(call.string(0)), 2 * BLOCK));
        cipher.init(encrypts, new ParametersWithIV(key, blocks, 0, BLOCK));
        byte[] result = blocks.clone();
        for (int start = BLOCK; start < blocks.length; start += BLOCK) {
            cipher.processBlock(blocks, start, result, start);
        }
        return result;
    }
}
