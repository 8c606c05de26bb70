import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from './outline';

const HEADER = String.raw`#define HIDDEN \
	UPROPERTY() int Hidden;
UENUM(BlueprintType)
enum class EState : uint8 { Open UMETA(DisplayName = "A, }"), Shut = (1 << 2), };
/* UCLASS() class UOld */
UCLASS(Blueprintable, meta = (ToolTip = "a ) b // c"))
class UE_DEPRECATED(5.1, "Old: no") GAME_API ADoor final : public AActor, public TOwner<int, A::B>
{
	GENERATED_BODY()
	UPROPERTY(EditAnywhere) // UPROPERTY() int Commented;
	TMap<FName, TObjectPtr<class UKey>> Keys = {};
	UPROPERTY(); uint8 bOpen : 1 = false;
#if 0
	UPROPERTY() int Off;
#else
	UPROPERTY() float *Slots[4];
#endif
	int Big = 1'000; char Quote = '"';
	UFUNCTION(BlueprintCallable)
	GAME_API virtual const FText& Open(UPARAM(ref) FVector& At,
		FString Why = TEXT(");")) const { return Name; }
};
UINTERFACE() class UUsable : public UInterface { GENERATED_BODY() };
class IUsable { UFUNCTION() static UPARAM(DisplayName = "Done") void Use(); };`;

test('an outline has what is reflected, and nothing else', () => {
  expect(outlineOf(HEADER.replaceAll('\n', '\r\n'))).toEqual([
    { kind: 'UENUM', name: 'EState', specifiers: 'BlueprintType', line: 3, values: ['Open', 'Shut'] },
    {
      kind: 'UCLASS',
      name: 'ADoor',
      parents: ['AActor', 'TOwner<int, A::B>'],
      specifiers: 'Blueprintable, meta = (ToolTip = "a ) b // c")',
      line: 6,
      properties: [
        { name: 'Keys', type: 'TMap<FName, TObjectPtr<class UKey>>', specifiers: 'EditAnywhere', line: 10 },
        { name: 'bOpen', type: 'uint8', line: 12 },
        { name: 'Slots', type: 'float *', line: 16 },
      ],
      functions: [
        {
          name: 'Open',
          type: 'const FText&',
          parameters: 'UPARAM(ref) FVector& At, FString Why = TEXT(");")',
          specifiers: 'BlueprintCallable',
          line: 19,
        },
      ],
    },
    {
      kind: 'UINTERFACE',
      name: 'UUsable',
      parents: ['UInterface'],
      line: 23,
      properties: [],
      functions: [{ name: 'Use', type: 'static void', parameters: '', line: 24 }],
    },
  ]);
});

test('a header that is cut anywhere still gives the types before the cut', () => {
  fc.assert(
    fc.property(fc.integer({ min: HEADER.indexOf('GENERATED_BODY'), max: HEADER.length }), (cut) => {
      expect(outlineOf(HEADER.slice(0, cut)).slice(0, 2)).toMatchObject([{ name: 'EState' }, { name: 'ADoor' }]);
    }),
  );
});
